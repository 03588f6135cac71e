from django.contrib import admin

from goblin_rush.models import Card, Deck
from goblin_rush.rules.deck import MOST_KINDS, deck_faults
from tabletop.deck_admin import CardFormSet, CardInline, DeckAdmin


class RushCards(CardFormSet):
    def faults(self, cards: list[Card]) -> list[str]:
        return deck_faults([card.as_card() for card in cards])


class RushCardInline(CardInline):
    model = Card
    formset = RushCards
    max_num = MOST_KINDS


@admin.register(Deck)
class RushDeckAdmin(DeckAdmin):
    slug = "rush"
    inlines = [RushCardInline]
