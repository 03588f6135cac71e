"""Where everyone stands on the projector: heroes to the left, foes to the right, and bosses behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from battles.rules.view import FighterView

# The field, and the ground kept clear between the sides, in hundredths of a 16:9 screen's width.
WIDTH, HEIGHT, GAP = 98, 36, 9
# The room that arena.css gives a figure, in its own ems.
FIGURE_WIDTH, FIGURE_HEIGHT = 8.4, 9.2
LARGEST_EM = 1.8
BOSS_SCALE = 2
# How far a rank that is further back leans towards the middle, in ems, where there is room.
LEAN = 3


@dataclass(frozen=True)
class Figure:
    fighter: FighterView
    # Its centre, as a percentage of the field's width and height, and the size of its em.
    x: float
    y: float
    em: float


@dataclass(frozen=True)
class _Block:
    fighters: Sequence[FighterView]
    em: float

    @property
    def columns(self) -> int:
        return ceil(len(self.fighters) / int(HEIGHT / (FIGURE_HEIGHT * self.em)))

    @property
    def width(self) -> float:
        return self.columns * FIGURE_WIDTH * self.em

    def figures(self, centre: float, lean: float) -> list[Figure]:
        if not self.fighters:
            return []
        rows = ceil(len(self.fighters) / self.columns)
        # The front ranks are filled first.
        ends = [len(self.fighters) * row // rows for row in range(rows + 1)]
        spare = HEIGHT - rows * FIGURE_HEIGHT * self.em
        placed = []
        for row in range(rows):
            rank = self.fighters[ends[row] : ends[row + 1]]
            y = spare * 0.8 + (row + 0.5) * FIGURE_HEIGHT * self.em
            middle = centre + (lean * (0.5 - row / (rows - 1)) if rows > 1 else 0)
            for place, fighter in enumerate(rank):
                x = middle + (place - (len(rank) - 1) / 2) * FIGURE_WIDTH * self.em
                placed.append(Figure(fighter, round(100 * x / WIDTH, 1), round(100 * y / HEIGHT, 1), self.em))
        return placed


def formation(heroes: Sequence[FighterView], foes: Sequence[FighterView]) -> list[Figure]:
    """As large as all of them can be. Each keeps its place for as long as the same fighters are shown."""
    heroes, foes = (sorted(side, key=lambda fighter: fighter.id) for side in (heroes, foes))
    bosses, rest = [foe for foe in foes if foe.boss], [foe for foe in foes if not foe.boss]
    em = LARGEST_EM
    while True:
        party, band, back = _Block(heroes, em), _Block(rest, em), _Block(bosses, BOSS_SCALE * em)
        if (spare := WIDTH - GAP - party.width - band.width - back.width) >= 0:
            break
        em = round(em - 0.05, 2)
    # Each side takes the middle of its half, as nearly as the other leaves it room to.
    half = (WIDTH - GAP) / 2
    left = max(0, min(half - party.width, spare))
    right = max(0, min(half - band.width - back.width, spare - left))
    foes_end = WIDTH - right / 2
    return [
        *party.figures((left + party.width) / 2, min(left, LEAN * em)),
        *band.figures(foes_end - back.width - band.width / 2, 0 if bosses else -min(right, LEAN * em)),
        *back.figures(foes_end - back.width / 2, 0),
    ]
