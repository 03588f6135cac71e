from django.core.exceptions import ValidationError
from django.db import models

from goblin_wars.rules.cards import HIGHEST_VALUE, LOWEST_VALUE, Kind, card_faults
from goblin_wars.rules.cards import Card as PlainCard
from goblin_wars.screen.card_faces import face_of
from tabletop import decks
from tabletop.card_faces import Face
from tabletop.emblems import emblem_choices

KINDS = [
    (Kind.GOBLIN.value, "Goblin"),
    (Kind.CRAZY.value, "Goblin: Crazy"),
    (Kind.SHAMAN.value, "Goblin: Shaman"),
    (Kind.LEADER.value, "Leader"),
    (Kind.WARRIOR.value, "Leader: Warrior"),
    (Kind.WARLOCK.value, "Leader: Warlock"),
]
VALUES = f"{LOWEST_VALUE} to {HIGHEST_VALUE}"


class Deck(decks.Deck):
    def as_cards(self) -> list[PlainCard]:
        return [card.as_card() for card in self.cards.all()]

    def faces(self) -> list[Face]:
        return [face_of(card) for card in self.as_cards()]


class Card(models.Model):
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="cards")
    name = models.CharField(max_length=24, help_text="Short names fit a phone best.")
    emblem = models.CharField(max_length=30, choices=emblem_choices, help_text="The portrait on the card.")
    kind = models.CharField(
        max_length=10,
        choices=KINDS,
        default=Kind.GOBLIN.value,
        help_text="A deck has 6 Leaders and 36 Goblins, with one of each special kind among them.",
    )
    value = models.SmallIntegerField("combat value", help_text=f"{VALUES}. A roll at or below it is a Kill.")
    missile = models.SmallIntegerField(
        "missile value",
        null=True,
        blank=True,
        help_text=f"{VALUES} for the 4 Missile Goblins, otherwise empty.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        # An unknown kind or a missing value is already reported as that field's own error.
        if self.kind in list(Kind) and (faults := card_faults(self.as_card())):
            raise ValidationError(faults)

    def as_card(self) -> PlainCard:
        return PlainCard(self.name, self.emblem, self.value, Kind(self.kind), self.missile)
