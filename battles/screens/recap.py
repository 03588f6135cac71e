"""What a closed battle did for those who fought it."""

from dataclasses import dataclass
from datetime import timedelta

from battles.models import BattleHero
from battles.rules import Fighter
from battles.screens.board import Board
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
