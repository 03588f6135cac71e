"""What one hero did in a session's battles. Only their own player is shown it, and it compares nobody."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from battles.rules import Fighter
from battles.rules import events as e
from discussions.debrief.course import Course
from discussions.debrief.parties import Party
from workshops.models import Membership


class Deed(Enum):
    """An icon, and what follows the number when it is one and when it is more. Service comes first."""

    HEALED = ("heart-pulse", "health restored", "health restored")
    HELPED = ("handshake", "time you helped an ally", "times you helped an ally")
    SUPPORTED = ("sparkles", "skill used for the party", "skills used for the party")
    HINDERED = ("snowflake", "foe frozen or weakened", "foes frozen or weakened")
    DAMAGE = ("sword", "damage dealt", "damage dealt")
    FINISHED = ("flag", "foe brought down", "foes brought down")
    TOOK = ("shield", "blow taken for the party", "blows taken for the party")
    GOT_UP = ("rotate-ccw", "time you got up again", "times you got up again")


@dataclass(frozen=True)
class Tally:
    deed: Deed
    amount: int

    @property
    def icon(self) -> str:
        return self.deed.value[0]

    @property
    def label(self) -> str:
        return self.deed.value[1 if self.amount == 1 else 2]


@dataclass(frozen=True)
class Contribution:
    hero: Fighter
    tallies: tuple[Tally, ...]


def contribution_of(parties: Sequence[Party], membership: Membership) -> Contribution | None:
    """None for someone who did not fight. A hero who changed parties is counted in both."""
    hero, done = None, Counter[Deed]()
    places = membership.battle_places.filter(battle__in=[party.battle for party in parties])
    fought = set(places.values_list("battle", flat=True))
    for course in (party.course for party in parties if party.battle.pk in fought):
        for hero_here in (each for each in course.fighters if each.hero and each.ref == membership.pk):
            hero = hero_here
            for deed, amount in _deeds(course, hero):
                done[deed] += amount
    return Contribution(hero, tuple(Tally(deed, done[deed]) for deed in Deed if done[deed])) if hero else None


def _deeds(course: Course, hero: Fighter) -> Iterator[tuple[Deed, int]]:
    for _, event in course.every(e.Happening):
        match event:
            case e.Struck() if event.actor.id != hero.id:
                yield Deed.TOOK, sum(blow.target.id == hero.id for blow in event.blows)
            case e.GotUp() if event.fighter.id == hero.id:
                yield Deed.GOT_UP, 1
            case e.Exchange() | e.Recovered() if event.actor.id == hero.id:
                yield from _own_deeds(course, event)


def _own_deeds(course: Course, event: e.Exchange | e.Recovered) -> Iterator[tuple[Deed, int]]:
    match event:
        case e.Struck():
            yield Deed.DAMAGE, sum(blow.damage for blow in event.blows)
            yield Deed.FINISHED, sum(not blow.health for blow in event.blows)
        case e.Healed() | e.Recovered():
            yield Deed.HEALED, sum(mend.applied for mend in event.mends)
        case e.Chilled():
            yield Deed.HINDERED, sum(chill.frozen for chill in event.chills)
        case e.Helped():
            yield Deed.HELPED, 1
        case e.Used():
            foes = sum(not course.fighters[target.id].hero for target in event.targets)
            yield (Deed.HINDERED, foes) if foes else (Deed.SUPPORTED, 1)
