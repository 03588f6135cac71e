"""Where everyone stands on the projector: heroes to the left, foes to the right, and bosses behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor
from typing import NamedTuple

from battles.rules.view import FighterView

# These are in a figure's own ems: the room that standees.css gives it, the ground kept clear between the
# sides, and how far a rank that is further back leans towards the middle where it can.
FIGURE_WIDTH, FIGURE_HEIGHT = 8.4, 9.2
GAP, LEAN = 4.5, 3
LARGEST_EM = 1.8
BOSS_SCALE = 2
# A figure that is smaller than this takes any spare ground for a wider plate, and so for a larger name.
READABLE_EM, MOST_STRETCH = 1.45, 1.35
LEAST_NAME_EM = 1.25
# The percentage of the field that a story covers, from the left, as in arena.css.
STORY_WIDTH = 46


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
    # How many times its usual width it is.
    stretch: float = 1


@dataclass(frozen=True)
class _Block:
    fighters: Sequence[FighterView]
    em: float
    most_rows: int
    stretch: float = 1

    @property
    def columns(self) -> int:
        return ceil(len(self.fighters) / self.most_rows)

    @property
    def pitch(self) -> float:
        return FIGURE_WIDTH * self.em * self.stretch

    @property
    def width(self) -> float:
        return self.columns * self.pitch

    def figures(self, field: Field, centre: float, lean: float) -> Iterator[Figure]:
        rows = ceil(len(self.fighters) / (self.columns or 1))
        spare = field.height - rows * FIGURE_HEIGHT * self.em
        for row in range(rows):
            # The front ranks are the fuller.
            rank = self.fighters[len(self.fighters) * row // rows : len(self.fighters) * (row + 1) // rows]
            y = spare * 0.8 + (row + 0.5) * FIGURE_HEIGHT * self.em
            middle = centre + (lean * (0.5 - row / (rows - 1)) if rows > 1 else 0)
            for place, fighter in enumerate(rank):
                x = middle + (place - (len(rank) - 1) / 2) * self.pitch
                across, down = round(100 * x / field.width, 1), round(100 * y / field.height, 1)
                yield Figure(fighter, across, down, self.em, self.stretch)


class _Layout(NamedTuple):
    em: float
    party: _Block
    band: _Block
    back: _Block
    spare: float

    @property
    def name_em(self) -> float:
        return self.em * self.party.stretch


def formation(
    heroes: Sequence[FighterView], foes: Sequence[FighterView], field: Field = WHOLE_FIELD
) -> list[Figure]:
    """As large as all of them can be. Each keeps its place for as long as the same fighters are shown."""
    heroes, foes = (sorted(side, key=lambda fighter: fighter.id) for side in (heroes, foes))
    bosses, rest = [foe for foe in foes if foe.boss], [foe for foe in foes if not foe.boss]
    em, party, band, back, spare = _best(_layouts(heroes, rest, bosses, field))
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


def beside_a_story(figures: list[Figure], field: Field) -> list[Figure]:
    """A story may cover the heroes, but it tells of the foes, so they close ranks to keep clear of it."""
    heroes, foes = ([each for each in figures if each.fighter.hero is side] for side in (True, False))
    if all(foe.x - 50 * FIGURE_WIDTH * foe.em * foe.stretch / field.width >= STORY_WIDTH for foe in foes):
        return figures
    clear = Field(floor(field.width * (100 - STORY_WIDTH) / 100), field.height)
    closed_up = formation([], [foe.fighter for foe in foes], clear)
    share = clear.width / field.width
    return [*heroes, *(replace(foe, x=round(100 - share * (100 - foe.x), 1)) for foe in closed_up)]


def _layouts(
    heroes: Sequence[FighterView], rest: Sequence[FighterView], bosses: Sequence[FighterView], field: Field
) -> Iterator[_Layout]:
    """Those that fit the field, with the largest figures first."""
    for em, rows in _sizes(field):
        party, band = _Block(heroes, em, rows), _Block(rest, em, rows)
        back = _Block(bosses, BOSS_SCALE * em, rows // BOSS_SCALE)
        taken, ground = party.width + band.width, field.width - GAP * em - back.width
        if taken <= ground:
            stretch = max(1, floor(100 * min(READABLE_EM / em, MOST_STRETCH, ground / (taken or 1))) / 100)
            party, band = replace(party, stretch=stretch), replace(band, stretch=stretch)
            yield _Layout(em, party, band, back, ground - taken * stretch)


def _best(layouts: Iterator[_Layout]) -> _Layout:
    """The figures shrink further only if that makes room for names that could not otherwise be read."""
    best = next(layouts)
    for layout in layouts:
        if best.name_em >= min(LEAST_NAME_EM, layout.em * MOST_STRETCH):
            break
        best = max(best, layout, key=lambda each: each.name_em)
    return best


def _sizes(field: Field) -> Iterator[tuple[float, int]]:
    """Each em and number of ranks that the field is tall enough for: the largest and shallowest first."""
    for twentieths in range(round(LARGEST_EM * 20), 0, -1):
        em = twentieths / 20
        for rows in range(BOSS_SCALE, int(field.height / (FIGURE_HEIGHT * em)) + 1):
            yield em, rows
