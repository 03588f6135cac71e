"""What a place holds, in counts, for someone who is deciding what to do with it."""

from dataclasses import dataclass

from characters.heroes import Hero, hero_of
from workshops.models import Membership


@dataclass(frozen=True)
class Summary:
    place: Membership
    hero: Hero | None
    work: int
    battles: int
    sessions: int


def summary_of(place: Membership) -> Summary:
    counts = (place.submissions.count(), place.battle_places.count(), place.attendances.count())
    return Summary(place, hero_of(place), *counts)
