"""Goblin Wars has no routes of its own. These are its looks on the tables' pages."""

from goblin_wars import starter
from tests.routes import EVERYONE, Rule
from tests.tabletop.factories import dealt_table, waiting_table


def six_seats(make):
    return lambda cast: [make(cast.participant.user, "A", "B", "C", "D", "E", slug="wars").key]


def deck(cast):
    starter.install()
    return ["wars"]


RULES = [
    Rule("deck_print", EVERYONE, deck, label="wars"),
    Rule("table", EVERYONE, six_seats(waiting_table), label="wars-waiting"),
    Rule("table", EVERYONE, six_seats(dealt_table), label="wars-dealt"),
]
