"""What every change to a running battle goes through: its lock, its step, and telling the screens."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy

from battles import rules
from battles.models import Battle
from battles.play import channels, twist_record
from battles.play.log import Action, story_of
from queries.prepared import Prepared, save_fields
from tabletop import steps
from tabletop.models.log import Step

Seen = int | str | None
BATTLE = Prepared(lambda pk: Battle.objects.filter(pk=pk))
_CHANGING = [
    *("typed_dice", "foes_play_themselves", "tactic", "pending", "story", "revision"),
    *("nudging", "offer", "declined", "twists", "planned_moves", "planning_revision"),
    *("last_step", "result", "exchanges", "last_move_at", "closed_at", "timing"),
]


def reload(battle: Battle) -> None:
    stored = BATTLE.one(battle.pk)
    for name in _CHANGING:
        setattr(battle, name, getattr(stored, name))


@contextmanager
def changing(battle: Battle, seen: Seen) -> Iterator[Step]:
    """Hold the battle, and save and publish it afterwards. Raises StaleStep if it has moved on or closed."""
    with steps.locked(battle.game_id, seen) as step:
        reload(battle)
        if battle.closed_at:
            raise steps.StaleStep
        before = {name: deepcopy(getattr(battle, name)) for name in _CHANGING}
        battle.revision += 1
        yield step
        save_fields(battle, [name for name in _CHANGING if getattr(battle, name) != before[name]])
        channels.publish(battle)
        if battle.session_id and battle.result != before["result"]:
            # Its phones may be due at a discussion that has begun without them.
            channels.WAITING_ROOM.publish(battle.workshop_id)


def redraw(battle: Battle) -> None:
    """Have its screens drawn again, because something outside the battle has changed what they show."""
    with suppress(steps.StaleStep), changing(battle, None):
        pass


def add_step(
    battle: Battle,
    step: Step,
    action: Action,
    state: rules.BattleState,
    events: Sequence[rules.Event],
    rolls: Sequence[int] = (),
) -> Step:
    added = steps.append(rules.ENGINE, step, action, state, events, rolls)
    follow(battle, added, state)
    battle.story = story_of(events) or battle.story
    twist_record.follow_step(battle, step, state, events)
    return added


def follow(battle: Battle, step: Step, state: rules.BattleState) -> None:
    battle.last_step, battle.last_move_at = step.number, step.created_at
    battle.result, battle.exchanges = state.result or "", state.exchanges
