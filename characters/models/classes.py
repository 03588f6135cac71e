from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models

from characters.models.cards import Card
from characters.models.content import SKILL_FIELDS
from characters.models.skills import Skill
from characters.rules.ratings import ACTIVE_LEVEL, BLOODIED_HEALTH, PASSIVE_LEVEL, starting_faults


class Style(models.TextChoices):
    AGGRESSIVE = "aggressive"
    DEFENSIVE = "defensive"
    TEAM = "team"


class CharacterClassQuerySet(models.QuerySet["CharacterClass"]):
    def with_skills(self) -> "CharacterClassQuerySet":
        return self.select_related(*SKILL_FIELDS)

    def offered(self) -> "CharacterClassQuerySet":
        return self.with_skills().filter(retired=False)


class CharacterClass(Card):
    EMBLEM_FOLDER = "characters/emblems"

    style = models.CharField(
        "play style", max_length=20, choices=Style.choices, help_text="Helps a newcomer to choose."
    )
    active_skill = models.ForeignKey(
        Skill,
        models.PROTECT,
        related_name="active_in_classes",
        help_text=f"Opens at level {ACTIVE_LEVEL}. It costs an action and one of the day's uses.",
    )
    passive_skill = models.ForeignKey(
        Skill,
        models.PROTECT,
        related_name="passive_in_classes",
        help_text=f"Opens at level {PASSIVE_LEVEL}. It costs nothing.",
    )
    bloodied_skill = models.ForeignKey(
        Skill,
        models.PROTECT,
        related_name="bloodied_in_classes",
        help_text=f"A small defensive advantage while hurt and at {BLOODIED_HEALTH} health or less.",
    )

    objects = CharacterClassQuerySet.as_manager()

    class Meta(Card.Meta):
        verbose_name = "class"
        verbose_name_plural = "classes"

    def clean(self) -> None:
        super().clean()
        if None not in self.ratings.as_tuple() and (found := starting_faults(self.ratings)):
            raise ValidationError({field or NON_FIELD_ERRORS: fault for field, fault in found.items()})
