from pathlib import PurePosixPath
from typing import ClassVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.templatetags.static import static
from django.urls import reverse

from characters.models.content import BLURB_LENGTH, SKILL_FIELDS, Content
from characters.models.skills import Skill
from characters.rules.abilities import Ability, Slot
from characters.rules.ratings import MAX_RATING, STEP, Ratings


def _rating(help_text: str) -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(validators=[MaxValueValidator(MAX_RATING)], help_text=help_text)


class Card(Content):
    """A class or a foe: art and ratings on the front, and a skill for each of SKILL_FIELDS on the back."""

    EMBLEM_FOLDER: ClassVar[str]

    blurb = models.CharField(
        max_length=BLURB_LENGTH, blank=True, help_text="A sentence or two for the front of the card."
    )
    emblem = models.SlugField(help_text="The card's picture, unless it has a portrait.")
    portrait = models.FileField(blank=True)
    attack = _rating("Added to the d20 in a basic attack.")
    defense = _rating("Added to the d20 against a basic attack.")
    magic = _rating(f"Powers and resists spells. Each {STEP} gives another use of the active skill.")
    speed = _rating(f"The fastest acts first. Each {STEP} gives another action a turn.")

    class Meta(Content.Meta):
        abstract = True

    @property
    def ratings(self) -> Ratings:
        return Ratings(self.attack, self.defense, self.magic, self.speed)

    @property
    def art_url(self) -> str:
        if self.portrait:
            return reverse("artwork", args=[PurePosixPath(str(self.portrait)).stem])
        return static(f"{self.EMBLEM_FOLDER}/{self.emblem}.svg")

    @property
    def skills(self) -> list[Skill]:
        """Active, passive, bloodied. Fetch them with `select_related(*SKILL_FIELDS)`."""
        return [skill for field in SKILL_FIELDS if (skill := getattr(self, field))]

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return tuple(skill.as_ability() for skill in self.skills)

    def clean(self) -> None:
        for slot, field in zip(Slot, SKILL_FIELDS, strict=True):
            skill = getattr(self, field, None)
            if skill and skill.slot != slot:
                raise ValidationError(f"The {slot} skill cannot be {skill}, which is {skill.slot}.")
