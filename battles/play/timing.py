"""Whether a battle is paused, and when its turn timer runs out. Times are in seconds since 1970."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from battles.models import Battle
from battles.play.dice import Pending
from battles.play.twist_record import twisting_of
from battles.rules import BattleState, Fighter
from battles.twists.record import Pause
from tabletop.engine import IllegalMove

TURN_SECONDS = (30, 45, 60, 90, 120)
# How many times the usual time one player may be given. The timer never plays for someone who has 0.
ALLOWANCES = {1: "The usual time", 2: "Twice as long", 3: "Three times as long", 0: "No limit"}
# Once a player's time has run out, the room does not wait as long again for the rest of that turn.
REST_OF_TURN_SECONDS = 10
LETTERS_A_SECOND = 14
# A foe that plays itself leaves the room this long to read the last exchange.
FOE_SECONDS = 3.5


class Timing(msgspec.Struct, omit_defaults=True):
    # People are still finding their parties.
    awaits_start: bool = False
    paused_at: float | None = None
    pauses: list[Pause] = []
    # For each action. 0 is no timer.
    turn_seconds: int = 0
    timer_paused: bool = False
    # By fighter id, one of ALLOWANCES.
    allowances: dict[int, int] = {}
    restarted_at: float = 0
    # The round and the fighter id of the last turn in which time ran out.
    ran_out: tuple[int, int] | None = None

    @property
    def is_halted(self) -> bool:
        return self.awaits_start or self.paused_at is not None

    def dump(self) -> str:
        return "" if self == Timing() else msgspec.json.encode(self).decode()


def timing_of(battle: Battle) -> Timing:
    return msgspec.json.decode(battle.timing, type=Timing) if battle.timing else Timing()


@contextmanager
def retimed(battle: Battle) -> Iterator[Timing]:
    """The caller holds the battle, and saves it."""
    timing = timing_of(battle)
    yield timing
    battle.timing = timing.dump()


def check_not_halted(battle: Battle) -> None:
    timing = timing_of(battle)
    if timing.awaits_start:
        raise IllegalMove(
            "The battle has not started yet. The facilitator starts it when everyone is seated."
        )
    if timing.is_halted:
        raise IllegalMove("The battle is paused. Play goes on when the facilitator resumes it.")


def awaited(battle: Battle, state: BattleState) -> Fighter | None:
    """Whose move or die the battle is waiting for."""
    if state.result:
        return None
    pending = Pending.load(battle.pending)
    return state.fighters[pending.owner if pending else state.acting]


def waiting_since(battle: Battle) -> float:
    huddles = twisting_of(battle).record.pauses
    return max(battle.last_move_at.timestamp(), timing_of(battle).restarted_at, *(h.ends for h in huddles))


def foe_seconds(battle: Battle) -> float:
    """How long a foe that plays itself waits."""
    return FOE_SECONDS + _story_seconds(battle)


def time_runs_out(battle: Battle, state: BattleState) -> float | None:
    """When the site will play for the awaited hero, if the timer is running for them."""
    timing = timing_of(battle)
    if not timing.turn_seconds or timing.timer_paused or timing.is_halted or twisting_of(battle).huddle:
        return None
    hero = awaited(battle, state)
    if hero is None or not hero.hero or not (allowance := timing.allowances.get(hero.id, 1)):
        return None
    seconds = REST_OF_TURN_SECONDS if timing.ran_out == (state.round, hero.id) else timing.turn_seconds
    return waiting_since(battle) + seconds * allowance + _story_seconds(battle)


def _story_seconds(battle: Battle) -> float:
    return len(battle.story) / LETTERS_A_SECOND
