"""Dividing a room into parties. Seats say, by membership id, the number of the party that each is in."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count as numbers_from
from itertools import islice
from random import Random

from battles.rules import Entrant

# With more than six heroes each gets too few turns, and with fewer than four there is little to talk about.
SMALLEST, LARGEST = 4, 6
LARGEST_HALL = 600
MOST_PARTIES = LARGEST_HALL // SMALLEST
# These two are for programs written against the first release, which divided a room by eights.
PARTY_SIZE = 8
MAX_PARTIES = 30

Seats = Mapping[int, int]
Parties = dict[int, tuple[Entrant, ...]]


def parties_for(hero_count: int) -> int:
    """How many parties the first release made."""
    return min(MAX_PARTIES, max(1, -(-hero_count // PARTY_SIZE)))


def usual_count(hero_count: int) -> int:
    """Seven stay together, since they would leave a party of three."""
    return 1 if hero_count < 2 * SMALLEST else -(-hero_count // LARGEST)


def split(heroes: Sequence[Entrant], count: int) -> list[tuple[Entrant, ...]]:
    """Parties that differ by one hero at most. The strongest hero left joins the weakest party."""
    parties: list[list[Entrant]] = [[] for _ in range(count)]
    _fill(parties, heroes)
    return [_in_order(party, heroes) for party in parties]


def mixed(heroes: Sequence[Entrant], count: int, seed: int) -> list[tuple[Entrant, ...]]:
    """Parties by lot. Each gets one of the strongest heroes, one of the next strongest, and so on."""
    chance = Random(seed)
    ranked = sorted(heroes, key=lambda hero: (-hero.ratings.level, chance.random()))
    parties: list[list[Entrant]] = [[] for _ in range(count)]
    for start in range(0, len(ranked), count):
        for party, hero in zip(chance.sample(parties, count), ranked[start : start + count], strict=False):
            party.append(hero)
    return [_in_order(party, heroes) for party in parties]


def numbered(parties: Sequence[tuple[Entrant, ...]], taken: Collection[int] = ()) -> Parties:
    return dict(zip(_free_numbers(taken, len(parties)), parties, strict=True))


def as_seated(heroes: Sequence[Entrant], seats: Seats) -> Parties:
    """Everyone stays where they were put, and those with no seat join the smallest parties."""
    parties, unseated = _seated(heroes, seats)
    _fill(list(parties.values()), unseated)
    return {number: _in_order(parties[number], heroes) for number in sorted(parties)}


def kept(heroes: Sequence[Entrant], seats: Seats, count: int | None, taken: Collection[int] = ()) -> Parties:
    """Last time's parties, changed as little as those who have come or stayed away allow."""
    parties, unseated = _seated(heroes, seats)
    if not unseated and len(heroes) == len(seats) and count in (None, len(parties)):
        return as_seated(heroes, seats)
    # The fewest parties that keep to six, and the most that keep to four.
    fewest, most = usual_count(len(heroes)), max(1, len(heroes) // SMALLEST)
    count = count or min(most, max(fewest, len(parties)))
    for number in sorted(parties, key=lambda number: (-len(parties[number]), number))[count:]:
        unseated += parties.pop(number)
    parties |= {number: [] for number in _free_numbers({*taken, *parties}, count - len(parties))}
    groups = list(parties.values())
    _fill(groups, unseated)
    while True:
        smallest, largest = min(groups, key=len), max(groups, key=len)
        if len(largest) - len(smallest) < 2 or SMALLEST <= len(smallest) <= len(largest) <= LARGEST:
            return {number: _in_order(parties[number], heroes) for number in sorted(parties)}
        smallest.append(largest.pop())


def _seated(heroes: Sequence[Entrant], seats: Seats) -> tuple[dict[int, list[Entrant]], list[Entrant]]:
    parties: dict[int, list[Entrant]] = defaultdict(list)
    for hero in heroes:
        parties[seats.get(hero.ref or 0, 0)].append(hero)
    unseated = parties.pop(0, [])
    return dict(parties), unseated


def _fill(parties: Sequence[list[Entrant]], heroes: Sequence[Entrant]) -> None:
    strengths = [(len(party), sum(hero.ratings.level for hero in party)) for party in parties]
    for hero in sorted(heroes, key=lambda hero: -hero.ratings.level):
        weakest = strengths.index(min(strengths))
        parties[weakest].append(hero)
        strengths[weakest] = len(parties[weakest]), strengths[weakest][1] + hero.ratings.level


def _free_numbers(taken: Collection[int], wanted: int) -> list[int]:
    return list(islice((number for number in numbers_from(1) if number not in taken), wanted))


def _in_order(party: Sequence[Entrant], heroes: Sequence[Entrant]) -> tuple[Entrant, ...]:
    members = set(map(id, party))
    return tuple(hero for hero in heroes if id(hero) in members)
