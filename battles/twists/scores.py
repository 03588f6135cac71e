"""The counts that twists show to the room."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from battles.rules.view import FighterView
from battles.twists.kinds import TwistKind
from battles.twists.record import Record, Strike


@dataclass(frozen=True)
class Standing:
    hero: FighterView
    # Heroes with the same points share a place.
    place: int
    points: int


def bounces(record: Record) -> list[Strike]:
    return [strike for strike in record.strikes if strike.bounced and TwistKind.BOUNCES in strike.under]


def standings(record: Record, heroes: Sequence[FighterView]) -> list[Standing]:
    points: Counter[int] = Counter()
    for strike in record.strikes:
        points[strike.hero] += strike.points
    ranked = sorted(heroes, key=lambda hero: -points[hero.id])
    scores = [points[hero.id] for hero in ranked]
    return [Standing(hero, scores.index(points[hero.id]) + 1, points[hero.id]) for hero in ranked]
