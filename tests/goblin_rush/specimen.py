from collections import Counter

from goblin_rush.content import starter_cards
from goblin_rush.rules import ENGINE, turns
from tabletop.dice import RandomDice
from tests.tabletop.specimens import Specimen

CARDS = starter_cards()


def check(state):
    everywhere = state.deck + state.discards
    for seat, side in enumerate(state.sides):
        everywhere += side.hand + side.field + ([] if side.leader is None else [side.leader])
        assert not any(CARDS[card].is_leader for card in side.field)
        assert side.leader is None or CARDS[side.leader].is_leader
        assert Counter(side.seen) <= Counter(side.hand) >= Counter(side.fresh)
        assert state.outcome or state.total(seat) < state.target(seat)
    assert Counter(everywhere) == {index: card.copies for index, card in enumerate(CARDS)}


def rearrange(state, seat, chance):
    twin = state.copy()
    others = [side for other, side in enumerate(twin.sides) if other != seat]
    # A player knows the cards that they have seen in their rival's hand. A watcher is told of none,
    # but knows that the starter holds the First Goblin until it is placed.
    for side in others:
        side.fresh = []
        if seat is None and state.turns:
            side.seen = []
    hidden = twin.deck + [
        card for side in others for card in (Counter(side.hand) - Counter(side.seen)).elements()
    ]
    chance.shuffle(hidden)
    for side in others:
        side.hand = side.seen + [hidden.pop() for _ in range(len(side.hand) - len(side.seen))]
    twin.deck = hidden
    return twin


SPECIMEN = Specimen(ENGINE, lambda seed: turns.start(CARDS, RandomDice(seed))[0], check, rearrange, games=8)
