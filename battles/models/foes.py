from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from characters.models import Skill
from characters.models.cards import Card
from characters.models.content import SKILL_FIELDS
from characters.rules.ratings import BLOODIED_HEALTH, MAX_HEALTH


class Rank(models.TextChoices):
    MINION = "minion"
    SOLDIER = "soldier"
    ELITE = "elite"
    BOSS = "boss"


class FoeQuerySet(models.QuerySet["Foe"]):
    def with_skills(self) -> "FoeQuerySet":
        return self.select_related(*SKILL_FIELDS)

    def by_rank(self) -> "FoeQuerySet":
        places = (models.When(rank=rank, then=place) for place, rank in enumerate(Rank))
        return self.order_by(models.Case(*places), "name", "id")

    def offered(self) -> "FoeQuerySet":
        """Those that can be picked, minions first."""
        return self.with_skills().filter(retired=False).by_rank()


class Foe(Card):
    EMBLEM_FOLDER = "battles/emblems"

    rank = models.CharField(
        max_length=20,
        choices=Rank.choices,
        default=Rank.SOLDIER,
        help_text="How large a threat it is. Facilitators see foes listed in this order.",
    )
    health = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_HEALTH)],
        help_text="Leave it empty for twice the sum of the four ratings.",
    )
    active_skill = models.ForeignKey(
        Skill,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="active_in_foes",
        help_text="Optional. A foe has its skills at any level, with fresh uses each battle.",
    )
    passive_skill = models.ForeignKey(
        Skill,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="passive_in_foes",
        help_text="Optional. It is always on.",
    )
    bloodied_skill = models.ForeignKey(
        Skill,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="bloodied_in_foes",
        help_text=f"Optional. It is on while the foe is hurt and at {BLOODIED_HEALTH} health or less.",
    )

    objects = FoeQuerySet.as_manager()

    @property
    def full_health(self) -> int:
        return self.health or self.ratings.health

    def clean(self) -> None:
        super().clean()
        if self.ratings.as_tuple() == (0, 0, 0, 0) and not self.health:
            raise ValidationError({"health": "With every rating at 0 it would have no health. Give it some."})
