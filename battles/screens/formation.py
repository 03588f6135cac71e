"""Where everyone stands on the projector: heroes to the left, foes to the right, and bosses behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from battles.rules.view import FighterView

# These are in a figure's own ems: the room that standees.css gives it, the ground kept clear between the
# sides, and how far a rank that is further back leans towards the middle where it can.
FIGURE_WIDTH, FIGURE_HEIGHT = 8.4, 9.2
GAP, LEAN = 4.5, 3
LARGEST_EM = 1.8
BOSS_SCALE = 2


class Field(NamedTuple):
    """Its size, in hundredths of a 16:9 screen's width. The page scales it to the room that it really has."""

    width: int = 98
    height: int = 36


WHOLE_FIELD = Field()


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
    most_rows: int

    @property
    def columns(self) -> int:
        return ceil(len(self.fighters) / self.most_rows)

    @property
    def width(self) -> float:
        return self.columns * FIGURE_WIDTH * self.em

    def figures(self, field: Field, centre: float, lean: float) -> Iterator[Figure]:
        rows = ceil(len(self.fighters) / (self.columns or 1))
        spare = field.height - rows * FIGURE_HEIGHT * self.em
        for row in range(rows):
            # The front ranks are the fuller.
            rank = self.fighters[len(self.fighters) * row // rows : len(self.fighters) * (row + 1) // rows]
            y = spare * 0.8 + (row + 0.5) * FIGURE_HEIGHT * self.em
            middle = centre + (lean * (0.5 - row / (rows - 1)) if rows > 1 else 0)
            for place, fighter in enumerate(rank):
                x = middle + (place - (len(rank) - 1) / 2) * FIGURE_WIDTH * self.em
                yield Figure(
                    fighter, round(100 * x / field.width, 1), round(100 * y / field.height, 1), self.em
                )


def formation(
    heroes: Sequence[FighterView], foes: Sequence[FighterView], field: Field = WHOLE_FIELD
) -> list[Figure]:
    """As large as all of them can be. Each keeps its place for as long as the same fighters are shown."""
    heroes, foes = (sorted(side, key=lambda fighter: fighter.id) for side in (heroes, foes))
    bosses, rest = [foe for foe in foes if foe.boss], [foe for foe in foes if not foe.boss]
    for em, rows in _sizes(field):
        party, band = _Block(heroes, em, rows), _Block(rest, em, rows)
        back = _Block(bosses, BOSS_SCALE * em, rows // BOSS_SCALE)
        if (spare := field.width - GAP * em - party.width - band.width - back.width) >= 0:
            break
    # Each side takes the middle of its half, as nearly as the other leaves it room to.
    half = (field.width - GAP * em) / 2
    left = max(0, min(half - party.width, spare))
    right = max(0, min(half - band.width - back.width, spare - left))
    foes_end = field.width - right / 2
    return [
        *party.figures(field, (left + party.width) / 2, min(left, LEAN * em)),
        *band.figures(field, foes_end - back.width - band.width / 2, 0 if bosses else -min(right, LEAN * em)),
        *back.figures(field, foes_end - back.width / 2, 0),
    ]


def _sizes(field: Field) -> Iterator[tuple[float, int]]:
    """Each em and number of ranks that the field is tall enough for: the largest and shallowest first."""
    for twentieths in range(round(LARGEST_EM * 20), 0, -1):
        em = twentieths / 20
        for rows in range(BOSS_SCALE, int(field.height / (FIGURE_HEIGHT * em)) + 1):
            yield em, rows
