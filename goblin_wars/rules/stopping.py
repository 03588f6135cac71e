"""Resigning and calling time. Neither waits for a turn, so neither is among the choices."""

from goblin_wars.rules import challenges, fights, recruiting
from goblin_wars.rules.events import Event
from goblin_wars.rules.play import MOVES, answer_lone_choices, choices
from goblin_wars.rules.state import Ending, Phase, State
from goblin_wars.rules.turns import eliminate, end_turn, finish
from tabletop.dice import Dice, GivenDice
from tabletop.engine import IllegalMove, Move

# The dice have been rolled, and someone has yet to say how they take the result.
AFTER_A_ROLL = (Phase.PAY, Phase.LOSSES, Phase.REGENERATE, Phase.SACRIFICE)
BEFORE_A_DUEL = (Phase.ANSWER, Phase.STAKE)


def resign(state: State, seat: int, dice: Dice) -> tuple[State, list[Event]]:
    if state.phase is Phase.OVER or seat not in state.standing():
        raise IllegalMove("You are no longer in this game.")
    state = state.copy()
    events: list[Event] = []
    eliminate(state, seat, events, resigned=True)
    _release(state, seat, dice, events)
    if len(state.standing()) == 1 and state.phase is not Phase.OVER:
        _stop(state, Ending.LAST_LEADER, events)
    answer_lone_choices(state, dice, events)
    return state, events


def _release(state: State, seat: int, dice: Dice, events: list[Event]) -> None:
    """Let play go on without this seat."""
    if state.phase is Phase.LOSSES:
        for side in state.fight.sides:
            if side.seat == seat:
                fights.withdraw(state, side, events)
    elif state.phase in BEFORE_A_DUEL:
        if seat in (side.seat for side in state.challenge.sides):
            challenges.call_off(state)
            end_turn(state, events)
    elif seat == state.turn and state.phase not in (Phase.REGENERATE, Phase.SACRIFICE):
        if state.phase is Phase.PAY:
            recruiting.let_go(state, Move("let_go"), dice, events)
        end_turn(state, events)


def call_time(state: State) -> tuple[State, list[Event]]:
    if state.phase is Phase.OVER:
        raise IllegalMove("The game is already over.")
    state = state.copy()
    events: list[Event] = []
    _stop(state, Ending.TIME_CALLED, events)
    return state, events


def _stop(state: State, ending: Ending, events: list[Event]) -> None:
    """Dice already rolled stand, and are answered in the way that keeps most Goblins: the first choice."""
    if state.phase in BEFORE_A_DUEL:
        challenges.call_off(state)
    while state.phase in AFTER_A_ROLL:
        best = choices(state)[0]
        MOVES[best.kind](state, best.move(best.options[: best.least]), GivenDice(), events)
    if state.phase is not Phase.OVER:
        finish(state, ending, events)
