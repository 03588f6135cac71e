"""The strong bot: deals the unseen cards many ways, and plays its likeliest moves out in each."""

import math
import random

from goblin_rush.bots.judgement import CARD, WIN, Judgement
from goblin_rush.rules.imagine import imagine
from goblin_rush.rules.state import State
from goblin_rush.rules.turns import DRAW, choices, take_turn
from goblin_rush.rules.view import View
from tabletop.dice import RandomDice
from tabletop.engine import Choice, Move

# Each round tries the best so many moves on so many new deals. Fixed counts, so that a seed repeats.
ROUNDS = ((6, 6), (3, 10), (2, 14))
TURNS_AHEAD = 7
# A lead of this many points makes a win about three times as likely as a loss.
TELLING_LEAD = 7.0


def strong(view: View, offered: list[Choice], chance: random.Random) -> Move:
    judgement = Judgement(imagine(view, chance))
    ranked = sorted(offered, key=judgement.worth, reverse=True)
    if len(ranked) == 1 or judgement.worth(ranked[0]) > WIN / 2:
        return ranked[0].move()
    scores = dict.fromkeys(_shortlist(ranked), 0.0)
    dice = RandomDice(chance.getrandbits(32))
    for keep, deals in ROUNDS:
        scores = {choice: scores[choice] for choice in list(scores)[:keep]}
        for _ in range(deals):
            # Every move meets the same deal, so that luck cancels out of the comparison.
            deal = imagine(view, chance)
            for choice in scores:
                scores[choice] += _play_out(deal.copy(), choice, dice)
        scores = dict(sorted(scores.items(), key=lambda item: item[1], reverse=True))
    return next(iter(scores)).move()


def _shortlist(ranked: list[Choice]) -> list[Choice]:
    """Drawing, then each card's best way to take each action: second-best targets only crowd the list."""
    best: dict[tuple[str, tuple[int, ...]], Choice] = {}
    for choice in sorted(ranked, key=lambda choice: choice.kind != DRAW):
        best.setdefault((choice.kind, choice.args[:1]), choice)
    return list(best.values())


def _play_out(state: State, choice: Choice, dice: RandomDice) -> float:
    """The mover's chance of winning, after this move and a few turns by rule of thumb."""
    me = state.seat
    take_turn(state, choice.kind, choice.args, dice)
    for _ in range(TURNS_AHEAD):
        if state.outcome:
            break
        offered = choices(state)
        reply = offered[0] if len(offered) == 1 else max(offered, key=Judgement(state).worth)
        take_turn(state, reply.kind, reply.args, dice)
    if state.outcome:
        return 0.5 if state.outcome.winner is None else float(state.outcome.winner == me)
    return 1 / (1 + math.exp((_standing(state, 1 - me) - _standing(state, me)) / TELLING_LEAD))


def _standing(state: State, seat: int) -> float:
    side = state.sides[seat]
    return CARD * (min(len(side.hand), 6) + (side.leader is not None)) - state.shortfall(seat)
