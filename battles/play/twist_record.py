"""A battle's record of its twists, kept in step with its log. Whoever calls a write here holds its lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from django.utils import timezone

from battles.models import Battle, Encounter
from battles.rules import ENGINE, BattleState, Event
from battles.twists import Twist, TwistKind
from battles.twists.kinds import HOUSE_RULES
from battles.twists.record import Course, Record
from battles.twists.twisting import Twisting
from tabletop.engine import IllegalMove
from tabletop.models.log import Step


def twists_to_play(encounter: Encounter | None) -> tuple[Twist, ...]:
    if encounter is None:
        return ()
    twists = msgspec.convert(encounter.twists, tuple[Twist, ...])
    barred = HOUSE_RULES if encounter.workshop.original_rules_only else frozenset()
    return tuple(twist for twist in twists if twist.kind not in barred)


def twisting_of(battle: Battle) -> Twisting:
    return Twisting(msgspec.json.decode(battle.twists, type=Record) if battle.twists else Record())


def now() -> float:
    return timezone.now().timestamp()


@contextmanager
def twisted(battle: Battle) -> Iterator[Twisting]:
    """Change the record, and then carry out whatever that has made due."""
    twisting = twisting_of(battle)
    yield twisting
    if story := twisting.settle(battle.last_step, now()):
        battle.story = f"{story}\n\n{battle.story}".strip()
    if battle.twists:
        battle.twists = msgspec.json.encode(twisting.record).decode()


def begin(battle: Battle, state: BattleState, twists: Sequence[Twist], unattended: bool) -> None:
    """Copy them in, so that later edits never reach a running battle."""
    story = battle.encounter.topic.story_middle if battle.encounter else ""
    record = Record([Course(twist) for twist in twists], story, unattended)
    battle.twists = msgspec.json.encode(record).decode()
    with twisted(battle) as twisting:
        twisting.arrive(0, state.round, _latest_wave(range(len(state.waves)), state))


def follow_step(battle: Battle, last: Step, state: BattleState, events: Sequence[Event]) -> None:
    """`state` and `events` are those of the step that has just been added after `last`."""
    if not battle.twists:
        return
    before = ENGINE.load_state(last.state)
    has_grown = len(state.fighters) > len(before.fighters)
    with twisted(battle) as twisting:
        twisting.count(battle.last_step, state, events, before.round)
        if state.result:
            twisting.end_huddle(battle.last_step, now())
        else:
            # A wave that was left out has stopped waiting too, but has brought nobody.
            wave = _latest_wave(before.waiting, state) if has_grown else 0
            twisting.arrive(battle.last_step, state.round, wave, state.round != before.round)


def go_back(battle: Battle, step: int) -> None:
    with twisted(battle) as twisting:
        twisting.go_back(step)


def end_huddle_if_due(battle: Battle) -> bool:
    huddle = twisting_of(battle).huddle
    if huddle is None or now() < huddle.ends:
        return False
    with twisted(battle) as twisting:
        twisting.end_huddle(battle.last_step, now())
    return True


def check_play_may_go_on(battle: Battle, state: BattleState) -> None:
    end_huddle_if_due(battle)
    twisting = twisting_of(battle)
    if twisting.has(TwistKind.HUDDLE):
        raise IllegalMove("The party is in a huddle. Play goes on when it ends.")
    if twisting.question(state):
        raise IllegalMove("There is a question to answer first.")


def _latest_wave(were_waiting: Sequence[int], state: BattleState) -> int:
    return max((index + 1 for index in were_waiting if index not in state.waiting), default=0)
