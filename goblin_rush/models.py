from django.core.exceptions import ValidationError
from django.db import models

from goblin_rush.rules import cards as rules
from goblin_rush.rules.cards import INFANTRY_TEXTS, LEADER_TEXTS, Effect, Role
from goblin_rush.rules.deck import MOST_AMOUNT, MOST_COPIES, MOST_POWER, card_faults
from goblin_rush.screen.card_faces import face_of
from tabletop import decks
from tabletop.card_faces import Face
from tabletop.emblems import emblem_choices

ROLES = [(Role.INFANTRY.value, "Infantry"), (Role.LEADER.value, "Leader"), (Role.FIRST.value, "First Goblin")]


def effect_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    return [
        (group, [(effect.value, text.format(n="N", cards="N cards")) for effect, text in texts.items()])
        for group, texts in (("Infantry, when discarded", INFANTRY_TEXTS), ("Leaders, lasting", LEADER_TEXTS))
    ]


class Deck(decks.Deck):
    def as_cards(self) -> list[rules.Card]:
        return [card.as_card() for card in self.cards.all() if card.copies]

    def faces(self) -> list[Face]:
        return [face_of(card) for card in self.as_cards() for _ in range(card.copies)]


class Card(models.Model):
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="cards")
    name = models.CharField(max_length=24, help_text="Short names fit a phone best.")
    emblem = models.CharField(max_length=30, choices=emblem_choices, help_text="The portrait on the card.")
    role = models.CharField(
        max_length=10,
        choices=ROLES,
        default=Role.INFANTRY.value,
        help_text="A deck has exactly one First Goblin, who is an Infantry once he is placed.",
    )
    power = models.PositiveSmallIntegerField(default=0, help_text=f"0 to {MOST_POWER}. A Leader's is 0.")
    effect = models.CharField(
        max_length=20, choices=effect_choices, help_text="The card's text is written from this."
    )
    amount = models.PositiveSmallIntegerField(
        "N", default=0, help_text=f"The effect's N, from 1 to {MOST_AMOUNT}. It is 0 if the effect has none."
    )
    copies = models.PositiveSmallIntegerField(
        default=1, help_text=f"How many the deck holds, up to {MOST_COPIES}. 0 leaves the card out."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        # An unknown role or effect is already reported as that field's own error.
        readable = self.role in list(Role) and self.effect in list(Effect)
        if readable and (faults := card_faults(self.as_card())):
            raise ValidationError(faults)

    def as_card(self) -> rules.Card:
        return rules.Card(
            self.name, Role(self.role), Effect(self.effect), self.power, self.amount, self.copies, self.emblem
        )
