"""Whole games that fit a seat's view, for thinking ahead without seeing any secret."""

import random
from collections import Counter

from goblin_rush.rules.state import Side, State
from goblin_rush.rules.view import View


def unseen_cards(view: View) -> list[int]:
    """The deck list, less every card whose place the viewer knows."""
    placed = Counter(view.discards)
    for side in view.sides:
        placed.update((*side.field, *side.known, *([] if side.leader is None else [side.leader])))
    return [index for index, card in enumerate(view.cards) for _ in range(card.copies - placed[index])]


def imagine(view: View, chance: random.Random) -> State:
    deck = unseen_cards(view)
    chance.shuffle(deck)
    first, second = (
        Side(
            hand=[*side.known, *(deck.pop() for _ in range(side.hand_size - len(side.known)))],
            field=list(side.field),
            leader=side.leader,
        )
        for side in view.sides
    )
    return State(
        view.cards,
        deck,
        list(view.discards),
        (first, second),
        view.seat,
        view.turns,
        view.passes,
        view.outcome,
    )
