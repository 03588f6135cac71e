"""Players that do not look ahead."""

import random

from goblin_rush.bots.judgement import Judgement
from goblin_rush.rules.imagine import imagine
from goblin_rush.rules.turns import DRAW, PLACE
from goblin_rush.rules.view import View
from tabletop.engine import Choice, Move

# How far, in points of power, the easy bot may misjudge a move.
WHIM = 3.0


def easy(view: View, offered: list[Choice], chance: random.Random) -> Move:
    judgement = Judgement(imagine(view, chance))
    return max(offered, key=lambda choice: judgement.worth(choice) + WHIM * chance.random()).move()


def greedy(view: View, offered: list[Choice], chance: random.Random) -> Move:
    """Places its strongest Infantry, and otherwise draws."""
    placings = [c for c in offered if c.kind == PLACE and not view.cards[c.args[0]].is_leader]
    if placings:
        return max(placings, key=lambda choice: view.cards[choice.args[0]].power).move()
    return next((choice for choice in offered if choice.kind == DRAW), offered[0]).move()
