"""The step log: how every game is stored, and how a stale or repeated request changes nothing.

with steps.locked(game_id, seen) as step:    # raises StaleStep unless `seen` is still the last
    steps.play(ENGINE, step, move, RandomDice())
    BOARD.publish(key)
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from django.db import transaction

from queries.prepared import Prepared
from tabletop.dice import Dice, RecordedDice
from tabletop.engine import Engine, Event, Move, State, View
from tabletop.models.log import Game, Step
from tabletop.packing import pack

_LATEST = Prepared(lambda game: Step.objects.filter(game=game).order_by("-number")[:1])
_LOCKED = Prepared(lambda game: Game.objects.select_for_update().filter(pk=game))


class StaleStep(Exception):
    """The game has moved on since this form was drawn. Answer with the present board."""


@transaction.atomic
def begin(
    engine: Engine[State, Event, View], state: State, events: Sequence[Event] = (), rolls: Sequence[int] = ()
) -> Game:
    game = Game.objects.create(kind=engine.name, first_state=engine.dump_state(state))
    _write(game, 0, Move("start"), game.first_state, events, rolls, undo_to=None)
    return game


def latest(game_id: int) -> Step:
    return _LATEST.one(game_id)


def recent(game_id: int, count: int) -> list[Step]:
    """The last steps, oldest first and without their states, for a log that costs the same all game."""
    return list(Step.objects.filter(game_id=game_id).defer("state").order_by("-number")[:count])[::-1]


@contextmanager
def locked(game_id: int, seen: int | str | None) -> Iterator[Step]:
    """A transaction that holds the game. `seen` is the step that the form carried; None takes any."""
    with transaction.atomic():
        # PostgreSQL queues rivals on this row. SQLite has already queued them on its write lock.
        game = _LOCKED.one(game_id)
        step = latest(game_id)
        step.game = game
        if seen is not None and str(seen) != str(step.number):
            raise StaleStep
        yield step


def play(engine: Engine[State, Event, View], step: Step, move: Move, dice: Dice) -> Step:
    recorded = RecordedDice(dice)
    state, events = engine.apply(engine.load_state(step.state), move, recorded)
    return append(engine, step, move, state, events, recorded.rolls)


def append(
    engine: Engine[State, Event, View],
    step: Step,
    action: object,
    state: State,
    events: Sequence[Event],
    rolls: Sequence[int] = (),
) -> Step:
    """Add the step after `step`, for a change that is not one of the engine's offered moves."""
    return _write(step.game, step.number + 1, action, engine.dump_state(state), events, rolls, step.number)


def undo(step: Step, events: Sequence[object] = ()) -> Step | None:
    """Add a step that restores the state before the last action. None if the game is at its start."""
    if step.undo_to is None:
        return None
    earlier = Step.objects.get(game_id=step.game_id, number=step.undo_to)
    action = Move("undo", (earlier.number,))
    return _write(step.game, step.number + 1, action, earlier.state, events, (), earlier.undo_to)


def _write(
    game: Game,
    number: int,
    action: object,
    state: str,
    events: Sequence[object],
    rolls: Sequence[int],
    undo_to: int | None,
) -> Step:
    step = Step.objects.create(
        game=game,
        number=number,
        action=msgspec.json.encode(action).decode(),
        state=pack(state, game.pk, game.first_state) if game.first_state else state,
        events=msgspec.json.encode(events).decode(),
        rolls=list(rolls),
        undo_to=undo_to,
    )
    step.state = state
    return step
