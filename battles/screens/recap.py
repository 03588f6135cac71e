"""How a closed battle went, and what it did for those who fought it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from battles.models import BattleHero
from battles.models.battles import Nudging
from battles.pacing import earned_line
from battles.play.log import entries
from battles.rules import Fighter
from battles.screens.board import Board
from battles.screens.highlights import highlights
from crystals.amounts import Amounts

# A result stays on the projector and on phones for this long.
FRESH = timedelta(hours=2)


@dataclass(frozen=True)
class Gain:
    fighter: Fighter
    place: BattleHero

    @property
    def amounts(self) -> Amounts:
        award = self.place.award
        return award.amounts if award and not award.revoked_at else Amounts()

    @property
    def level_after(self) -> int:
        return (self.place.level_before or 0) + self.amounts.levels


def gains(board: Board) -> list[Gain]:
    fought = {each.membership_id: each for each in board.battle.heroes.select_related("award")}
    return [Gain(f, fought[f.ref]) for f in board.state.fighters if f.hero and f.ref in fought]


def recap_context(board: Board) -> dict[str, Any]:
    won, log = gains(board), entries(board.battle)
    return {
        "battle": board.battle,
        "view": board.view,
        "gains": won,
        "shared": _shared_amounts(won),
        "shared_fate": _shared_fate(won),
        "highlights": highlights(log, board.state.fighters),
        # A party that could have had no help cannot be said to have needed none.
        "earned": earned_line(
            board.state, [event for entry in log if not entry.undone for event in entry.events]
        )
        if board.state.nudges or board.battle.nudging != Nudging.OFF
        else "",
        "log": log[::-1],
    }


def _shared_amounts(won: Sequence[Gain]) -> Amounts | None:
    """What every hero won, if they all won the same, so that it is said only once."""
    return won[0].amounts if won and all(gain.amounts == won[0].amounts for gain in won) else None


def _shared_fate(won: Sequence[Gain]) -> str:
    """Where nobody won anything and all ended alike, that too is said only once."""
    if not won or any(gain.amounts or gain.fighter.withdrawn for gain in won):
        return ""
    if all(gain.fighter.health for gain in won):
        return "Every hero is still standing."
    if not any(gain.fighter.health for gain in won):
        return "Every hero fell, and is healed for the next battle."
    return ""
