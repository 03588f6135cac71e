"""A battle's pause and turn timer, as every screen may know them."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.models import Battle
from battles.play.log import Entry
from battles.play.timing import time_runs_out, timing_of
from battles.rules import BattleState

# Word of a move that the site made for someone stays up for this many steps, so that a foe cannot hide it.
LINGERS = 3


@dataclass(frozen=True)
class TimingView:
    awaits_start: bool = False
    is_halted: bool = False
    # When the timer runs out, in seconds since 1970.
    runs_out: float | None = None
    stood_in: Entry | None = None


def timing_view(battle: Battle, state: BattleState, log: Sequence[Entry]) -> TimingView:
    if state.result:
        return TimingView()
    timing, runs_out = timing_of(battle), time_runs_out(battle, state)
    stood_in = next((entry for entry in log[:LINGERS] if entry.action.stand_in and not entry.undone), None)
    return TimingView(timing.awaits_start, timing.is_halted, runs_out, stood_in)
