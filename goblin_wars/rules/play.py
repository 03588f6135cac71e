"""Whose decision it is, what they may choose, and what a move does."""

from collections.abc import Callable

from goblin_wars.rules import challenges, fights, recruiting
from goblin_wars.rules.events import Event, Passed
from goblin_wars.rules.state import Phase, State
from goblin_wars.rules.turns import end_turn
from tabletop.dice import Dice
from tabletop.engine import Choice, Move, check_move


def decider(state: State) -> int | None:
    match state.phase:
        case Phase.OVER:
            return None
        case Phase.LOSSES:
            return fights.unsettled_side(state).seat
        case Phase.REGENERATE:
            side = fights.regenerating_side(state)
            return side.seat if side else state.turn
        case Phase.ANSWER:
            return state.challenge.defender.seat
        case Phase.SACRIFICE:
            return challenges.beaten(state).seat
    return state.turn


def _action_choices(state: State) -> list[Choice]:
    return [*fights.attack_choices(state), *challenges.challenge_choices(state), Choice("pass")]


def _pass(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    events.append(Passed(state.turn))
    end_turn(state, events)


CHOICES: dict[Phase, Callable[[State], list[Choice]]] = {
    Phase.RECRUIT: recruiting.opening_choices,
    Phase.PICK: recruiting.pick_choices,
    Phase.PAY: recruiting.pay_choices,
    Phase.ACT: _action_choices,
    Phase.LOSSES: fights.loss_choices,
    Phase.REGENERATE: fights.regeneration_choices,
    Phase.ANSWER: challenges.answer_choices,
    Phase.STAKE: challenges.stake_choices,
    Phase.SACRIFICE: challenges.sacrifice_choices,
    Phase.OVER: lambda state: [],
}
MOVES: dict[str, Callable[[State, Move, Dice, list[Event]], None]] = {
    "turn": recruiting.turn_card,
    "recruit": recruiting.recruit,
    "steal": recruiting.steal,
    "skip": recruiting.skip,
    "pay": recruiting.pay,
    "let_go": recruiting.let_go,
    "combat": fights.attack,
    "missile": fights.attack,
    "zap": fights.attack,
    "lose": fights.lose,
    "regenerate": fights.regenerate,
    "leave": fights.leave,
    "challenge": challenges.challenge,
    "refuse": challenges.refuse,
    "accept": challenges.accept,
    "stake": challenges.stake,
    "sacrifice": challenges.sacrifice,
    "fall": challenges.fall,
    "pass": _pass,
}


def choices(state: State) -> list[Choice]:
    return CHOICES[state.phase](state)


def apply(state: State, move: Move, dice: Dice) -> tuple[State, list[Event]]:
    check_move(choices(state), move)
    state = state.copy()
    events: list[Event] = []
    MOVES[move.kind](state, move, dice, events)
    answer_lone_choices(state, dice, events)
    return state, events


def answer_lone_choices(state: State, dice: Dice, events: list[Event]) -> None:
    """Nobody is asked a question that has only one answer."""
    while len(offered := choices(state)) == 1 and not offered[0].options:
        MOVES[offered[0].kind](state, offered[0].move(), dice, events)
