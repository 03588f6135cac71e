"""Battles with given dice. Ash (0) and Birch (1) fight two Rats (2 and 3), and every rating in it is 5."""

from battles.play.log import Action
from battles.play.record import add_step, changing
from battles.rules import ENGINE
from tabletop.dice import GivenDice
from tabletop.engine import Move

ASH, BIRCH, RAT, OTHER_RAT = range(4)


def act(battle, move, *faces):
    with changing(battle, None) as step:
        state, events = ENGINE.apply(ENGINE.load_state(step.state), move, GivenDice(faces))
        add_step(battle, step, Action(move.kind, move.args, move.picked), state, events)


def hit(battle, target, damage):
    """Whoever is acting deals this much. With 0 the blow bounces off, and does 1."""
    act(battle, Move("attack", (target, 1)), 1 + damage, 1)


def wait(battle, turns=1):
    for _ in range(turns):
        act(battle, Move("end"))
