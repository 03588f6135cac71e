"""A game at a table, from the deal to the end. The table is locked, and saved afterwards, by `changing`."""

import random
from typing import Any

from tabletop import steps
from tabletop.background import BOTS
from tabletop.dice import RandomDice, RecordedDice
from tabletop.engine import IllegalMove, Move
from tabletop.models import Step, Table
from tabletop.steps import StaleStep

# So many of the bots' moves are stored at a time while skipping, which keeps each wait for the lock short.
MOVES_AT_A_STRETCH = 60
# A move, the state after it, its events and its rolls.
Played = tuple[Move, Any, list[Any], list[int]]


def deal(table: Table) -> None:
    rules, dice = table.rules, RecordedDice(RandomDice())
    if not table.is_waiting:
        raise StaleStep
    if len(table.players) < rules.seat_counts[0]:
        raise IllegalMove(f"{rules.title} needs {rules.seat_counts[0]} players. Invite someone or add a bot.")
    state, events = rules.start(len(table.players), frozenset(table.options), dice)
    table.game = steps.begin(rules.engine, state, events, dice.rolls)
    _follow(table, state)


def make_move(table: Table, place: int, move: Move, seen: str | None) -> None:
    """`seen` is the step that the player's form was drawn from."""
    engine = table.rules.engine
    with steps.locked(_game_in_play(table), seen) as step:
        if place != table.decider:
            raise IllegalMove("It is not your decision just now.")
        _follow(table, engine.load_state(steps.play(engine, step, move, RandomDice()).state))


def resign(table: Table, place: int) -> None:
    rules, dice = table.rules, RecordedDice(RandomDice())
    with steps.locked(_game_in_play(table), None) as step:
        state = rules.engine.load_state(step.state)
        if rules.is_out(state, place):
            raise StaleStep
        _record(table, step, Move("resign", (place,)), *rules.resign(state, place, dice), dice.rolls)


def call_time(table: Table) -> None:
    rules = table.rules
    with steps.locked(_game_in_play(table), None) as step:
        _record(table, step, Move("call_time"), *rules.call_time(rules.engine.load_state(step.state)), [])


def only_bots_are_left(table: Table, state: Any) -> bool:
    people = [place for place, seat in enumerate(table.players) if seat.is_person]
    return table.is_playing and all(table.rules.is_out(state, place) for place in people)


def skip_to_result(table: Table) -> None:
    """The bots play the rest as they would have, without their pauses."""
    state = table.rules.engine.load_state(steps.latest(_game_in_play(table)).state)
    if table.skipping:
        raise StaleStep
    if not only_bots_are_left(table, state):
        raise IllegalMove("Someone is still playing, so the game cannot be skipped.")
    table.skipping = True


def play_ahead(table: Table, state: Any) -> list[Played]:
    """The bots' next moves. Nothing is stored, so it needs no lock."""
    engine, moves = table.rules.engine, list[Played]()
    while len(moves) < MOVES_AT_A_STRETCH and (place := engine.decider(state)) is not None:
        bot, dice = table.rules.bot(table.players[place].bot), RecordedDice(RandomDice())
        thinking = BOTS.submit(bot.decide, engine.view(state, place), engine.choices(state), random.Random())
        move = thinking.result()
        state, events = engine.apply(state, move, dice)
        moves.append((move, state, events, dice.rolls))
    return moves


def record_moves(table: Table, moves: list[Played]) -> None:
    with steps.locked(_game_in_play(table), None) as step:
        for played in moves:
            step = _record(table, step, *played)


def _game_in_play(table: Table) -> int:
    if table.game_id is None or not table.is_playing:
        raise StaleStep
    return table.game_id


def _record(table: Table, step: Step, action: Move, state: Any, events: list[Any], rolls: list[int]) -> Step:
    _follow(table, state)
    return steps.append(table.rules.engine, step, action, state, events, rolls)


def _follow(table: Table, state: Any) -> None:
    table.decider = table.rules.engine.decider(state)
    table.winner = table.rules.winner(state) if table.decider is None else None
