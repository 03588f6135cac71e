"""Positions laid out by card name, from the starter deck. Seat 0 is "mine" and has the turn."""

from goblin_rush.content import starter_cards
from goblin_rush.rules import ENGINE
from goblin_rush.rules.state import Side, State
from tabletop.dice import GivenDice
from tabletop.engine import Move

CARDS = tuple(starter_cards())
INDEX = {card.name: index for index, card in enumerate(CARDS)}
ME, RIVAL = 0, 1


def indexes(text):
    return [INDEX[name.strip()] for name in text.split(",") if name.strip()]


def names(cards):
    return ", ".join(CARDS[card].name for card in cards)


def position(
    hand="",
    field="",
    leader=None,
    rival_hand="",
    rival_field="",
    rival_leader=None,
    deck="",
    discards="",
    turns=2,
):
    """The deck is listed from the top."""
    sides = (
        Side(indexes(hand), indexes(field), INDEX.get(leader)),
        Side(indexes(rival_hand), indexes(rival_field), INDEX.get(rival_leader)),
    )
    return State(CARDS, indexes(deck)[::-1], indexes(discards), sides, ME, turns)


def move(kind, *args):
    return Move(kind, tuple(INDEX.get(arg, arg) for arg in args))


def play(state, kind, *args, picks=()):
    return ENGINE.apply(state, move(kind, *args), GivenDice(picks=picks))[0]


def offered(state, kind, *args):
    return any(choice.move() == move(kind, *args) for choice in ENGINE.choices(state))


def kinds_offered(state):
    return {choice.kind for choice in ENGINE.choices(state)}
