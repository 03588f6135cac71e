from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import models

from characters.models.content import BLURB_LENGTH, SKILL_FIELDS, Content
from characters.rules.abilities import (
    AIM_LABELS,
    COLUMN_HELP,
    EFFECT_LABELS,
    Ability,
    Aim,
    Slot,
    describe,
    faults,
    make_ability,
)
from characters.rules.ratings import Rating

COLUMNS = Ability.__struct_fields__
_RATINGS = [(rating.value, rating.title()) for rating in Rating]


class Skill(Content):
    slot = models.CharField(
        "kind",
        max_length=20,
        choices=[(slot.value, slot.title()) for slot in Slot],
        help_text=COLUMN_HELP["slot"],
    )
    effect = models.CharField(
        max_length=20,
        choices=[(effect.value, label) for effect, label in EFFECT_LABELS.items()],
        help_text=COLUMN_HELP["effect"],
    )
    aim = models.CharField(
        max_length=20,
        choices=[(aim.value, label) for aim, label in AIM_LABELS.items()],
        default=Aim.SELF.value,
        help_text=COLUMN_HELP["aim"],
    )
    targets = models.PositiveSmallIntegerField(default=1, help_text=COLUMN_HELP["targets"])
    rating = models.CharField(max_length=20, choices=_RATINGS, blank=True, help_text=COLUMN_HELP["rating"])
    dice = models.PositiveSmallIntegerField(default=0, help_text=COLUMN_HELP["dice"])
    target_rating = models.CharField(
        max_length=20, choices=_RATINGS, blank=True, help_text=COLUMN_HELP["target_rating"]
    )
    target_dice = models.PositiveSmallIntegerField(default=0, help_text=COLUMN_HELP["target_dice"])
    amount = models.SmallIntegerField(default=0, help_text=COLUMN_HELP["amount"])
    duration = models.PositiveSmallIntegerField(default=0, help_text=COLUMN_HELP["duration"])
    keeps_rating = models.BooleanField(default=False, help_text=COLUMN_HELP["keeps_rating"])
    text = models.CharField(max_length=BLURB_LENGTH, blank=True, help_text=COLUMN_HELP["text"])

    def as_ability(self) -> Ability:
        return make_ability(**{column: getattr(self, column) for column in COLUMNS})

    @staticmethod
    def columns_of(ability: Ability) -> dict[str, Any]:
        """An ability as the fields of a row."""
        return msgspec.to_builtins(msgspec.structs.asdict(ability))

    @property
    def sentence(self) -> str:
        return describe(self.as_ability())

    @property
    def cards(self) -> list[models.Model]:
        """The classes and foes that have this skill."""
        return [
            card
            for link in self._meta.related_objects
            if link.field.name in SKILL_FIELDS
            for card in link.field.model._default_manager.filter(**{link.field.name: self})
        ]

    def clean(self) -> None:
        try:
            found = faults(self.as_ability())
        except msgspec.ValidationError:
            return  # A column is missing or of the wrong type, and its own field says so.
        if Skill.objects.filter(pk=self.pk).exclude(slot=self.slot).exists() and (cards := self.cards):
            names = ", ".join(map(str, cards))
            found["slot"] = f"It is on a card ({names}), so it keeps its kind. Use “Save as new” instead."
        if found:
            raise ValidationError(found)
