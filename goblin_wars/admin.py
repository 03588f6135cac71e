from django.contrib import admin

from goblin_wars.models import Card, Deck
from goblin_wars.rules.cards import GOBLINS, LEADERS, deck_faults
from tabletop.deck_admin import CardFormSet, CardInline, DeckAdmin


class WarsCards(CardFormSet):
    def faults(self, cards: list[Card]) -> list[str]:
        return deck_faults([card.as_card() for card in cards])


class WarsCardInline(CardInline):
    model = Card
    formset = WarsCards
    # Room to add a card's replacement in the save that deletes it.
    max_num = 2 * (LEADERS + GOBLINS)


@admin.register(Deck)
class WarsDeckAdmin(DeckAdmin):
    slug = "wars"
    inlines = [WarsCardInline]
