"""Where the chart of a battle draws things. Places are percentages, so one drawing fits any box."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from discussions.debrief.course import Course
from discussions.debrief.moments import Moment, MomentKind, moments_of

MOST_ROUND_LABELS = 12
# A wave is named only if it has this much of the chart's width to itself.
ROOM_FOR_A_NAME = 15
# Marks nearer than this would hide one another, so the later one is lifted clear.
CROWDED = (2.5, 9)
_ICONS = {
    MomentKind.HERO_FELL: "x",
    MomentKind.GOT_UP: "arrow-up",
    MomentKind.NUDGE: "wand-sparkles",
    MomentKind.TURN: "star",
}


@dataclass(frozen=True)
class Mark:
    moment: Moment
    x: float
    y: float
    # Where it is drawn, at the end of a stalk if that is not `y`.
    head: float
    label: str = ""

    @property
    def icon(self) -> str:
        return _ICONS.get(self.moment.kind, "")


@dataclass(frozen=True)
class Round:
    number: int
    x: float
    width: float
    is_labelled: bool
    # Both sides' health as it ended.
    party_health: int
    foes_health: int
    moments: tuple[Moment, ...]

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 2)


@dataclass(frozen=True)
class Chart:
    # The points of each side's line.
    party: str
    foes: str
    # Each level of health that is ruled across it, with its height.
    rules: tuple[tuple[int, float], ...]
    rounds: tuple[Round, ...]
    waves: tuple[Mark, ...]
    # In the order of drawing, so that what matters most lies on top.
    marks: tuple[Mark, ...]
    turn: Moment | None
    course: Course

    @property
    def without_a_turn(self) -> str:
        last = self.course.beats[-1]
        if last.party_health == last.foes_health:
            return "The two sides ended level."
        if last.party_health > last.foes_health:
            return "The party was ahead from first to last."
        return "The foes were ahead from first to last."


def charts_of(courses: Sequence[Course]) -> list[Chart]:
    """On one scale of health, so that parties can be compared."""
    healths = (max(beat.party_health, beat.foes_health) for course in courses for beat in course.beats)
    most = max(healths, default=1)
    return [_chart(course, most) for course in courses]


def _chart(course: Course, most: int) -> Chart:
    beats, moments = course.beats, moments_of(course)

    def x(place: int) -> float:
        return round(100 * place / max(1, len(beats) - 1), 2)

    def y(health: int) -> float:
        return round(100 - 92 * health / most, 2)

    def mark(moment: Moment) -> Mark:
        beat = beats[moment.beat]
        height = y(beat.party_health if moment.of_party else beat.foes_health)
        return Mark(moment, x(moment.beat), height, height)

    spans = [
        (number, list(places)) for number, places in groupby(range(len(beats)), lambda at: beats[at].round)
    ]
    every = math.ceil(len(spans) / MOST_ROUND_LABELS)
    rounds = []
    for number, places in spans:
        left, last = x(max(0, places[0] - 1)), beats[places[-1]]
        width = round(x(places[-1]) - left, 2)
        # A wave can enter with a round in which no step was then taken.
        own = tuple(moment for moment in moments if min(moment.round, beats[-1].round) == number)
        is_labelled = (number - 1) % every == 0 and width * every > 4.5
        rounds.append(Round(number, left, width, is_labelled, last.party_health, last.foes_health, own))

    marks = [mark(moment) for moment in moments]
    step = _rule_step(most)
    return Chart(
        party=" ".join(f"{x(place)},{y(beat.party_health)}" for place, beat in enumerate(beats)),
        foes=" ".join(f"{x(place)},{y(beat.foes_health)}" for place, beat in enumerate(beats)),
        rules=tuple((health, y(health)) for health in range(0, most + 1, step)),
        rounds=tuple(rounds),
        waves=_named([each for each in marks if each.moment.kind is MomentKind.WAVE]),
        marks=(
            *(each for each in marks if each.moment.kind is MomentKind.FOE_FELL),
            *reversed(_kept_apart([each for each in marks if each.moment.kind in _ICONS])),
        ),
        turn=next((moment for moment in moments if moment.kind is MomentKind.TURN), None),
        course=course,
    )


def _rule_step(most: int) -> int:
    """A round number that gives two to four rules above the ground."""
    power = 10 ** max(0, len(str(most)) - 2)
    return next(power * size for size in (1, 2, 5, 10, 20, 50) if most // (power * size) <= 4)


def _named(waves: Sequence[Mark]) -> tuple[Mark, ...]:
    edges = [*(wave.x for wave in waves), 100][1:]
    return tuple(
        replace(wave, label=f"Wave {number}" if edge - wave.x >= ROOM_FOR_A_NAME else "")
        for number, (wave, edge) in enumerate(zip(waves, edges, strict=True), 1)
    )


def _kept_apart(marks: Sequence[Mark]) -> list[Mark]:
    across, up = CROWDED
    placed: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: mark.moment.kind is not MomentKind.TURN):
        near = [other.head for other in placed if abs(other.x - mark.x) < across]
        heights = (mark.y + lift * up * 1.3 for lift in (0, -1, 1, -2, 2, -3, 3))
        free = (at for at in heights if 0 <= at <= 100 and all(abs(at - other) >= up for other in near))
        placed.append(replace(mark, head=round(next(free, mark.y), 2)))
    return placed
