"""Resizing an encounter without changing its character.

Its kinds of foe, their skills, its waves and its story stay. So do the gaps between the foes' ratings:
scores are sums, so it is a gap that makes one foe armoured and another frail.
"""

from collections.abc import Iterator
from statistics import fmean

from msgspec.structs import replace

from battles.rules import Entrant, Group, Lineup
from characters.rules.abilities import Effect
from characters.rules.ratings import MAX_HEALTH, MAX_RATING, Ratings

# Many more foes than heroes would take most of the table's time.
MOST_EXTRA_FOES = 4
# For a foe's rating: the heroes' rating that it meets, and how far below and above that it may lie.
BANDS = {"defense": ("attack", 7, -1), "magic": ("magic", 3, 3), "speed": ("speed", 3, 6)}


def groups(lineup: Lineup) -> list[Group]:
    return [group for wave in lineup.waves for group in wave.groups]


def with_groups(lineup: Lineup, new: list[Group]) -> Lineup:
    """The same waves, with these groups in the places of `groups(lineup)`."""
    left: Iterator[Group] = iter(new)
    waves = tuple(replace(wave, groups=tuple(next(left) for _ in wave.groups)) for wave in lineup.waves)
    return replace(lineup, waves=waves)


def mean_rating(lineup: Lineup, rating: str) -> float:
    """Weighted by health, since that is where the party spends its time."""
    found = groups(lineup)
    return fmean(
        [getattr(g.foe.ratings, rating) for g in found], [g.count * g.foe.full_health for g in found]
    )


def matched(lineup: Lineup) -> Lineup:
    """Bring the foes' number, defense, magic and speed into the party's range, where they lie outside it."""
    lineup = with_groups(lineup, _recounted(groups(lineup), len(lineup.heroes)))
    shifts = {rating: shift_into_range(lineup, rating) for rating in BANDS}
    return with_groups(
        lineup,
        [
            replace(
                group, foe=_rated(group.foe, group.foe.ratings + Ratings(**shifts), group.foe.full_health)
            )
            for group in groups(lineup)
        ],
    )


def scaled(lineup: Lineup, attack: float, bulk: float) -> Lineup:
    """Give the foes this mean attack, and `bulk` times their health."""
    mean, new = mean_rating(lineup, "attack"), groups(lineup)
    for place, group in enumerate(new):
        foe = group.foe
        share = foe.ratings.attack / mean if mean else 1
        gain = (attack - mean) * (share if attack < mean else (1 + share) / 2)
        # Each group rounds up at a different point, which gives finer steps than one rating for all.
        gain += (place + 0.5) / len(new)
        # A foe that strikes with magic must keep doing so as its attack grows.
        spells = [a.targets for a in foe.abilities if a.effect is Effect.STRIKE and a.rating == "magic"]
        magic = round((attack - mean) / (1 + spells[0])) if spells else 0
        ratings = foe.ratings + Ratings(attack=int(gain // 1), magic=magic)
        new[place] = replace(group, foe=_rated(foe, ratings, round(foe.full_health * bulk)))
    return with_groups(lineup, new)


def _recounted(given: list[Group], heroes: int) -> list[Group]:
    """Crowds grow or shrink first: a foe that comes alone is somebody in the story. A boss stays as it is."""
    counts = [group.count for group in given]
    others = [place for place, group in enumerate(given) if group.foe.kind.lower() != "boss"]
    crowds = [place for place in others if counts[place] > 1]
    crowds = crowds or [place for place in others if given[place].foe.kind.lower() != "elite"]
    # Elites gain company only if they are so few that each blow would have to fell a hero.
    growing, wanted = (crowds, heroes) if crowds else (others, heroes / 2)
    while growing and sum(counts) < wanted:
        counts[min(growing, key=lambda place: counts[place] / given[place].count)] += 1
    while sum(counts) > heroes + MOST_EXTRA_FOES and (spare := [p for p in crowds if counts[p] > 2]):
        counts[max(spare, key=lambda place: counts[place] / given[place].count)] -= 1
    return [replace(group, count=count) for group, count in zip(given, counts, strict=True)]


def shift_into_range(lineup: Lineup, rating: str) -> int:
    meets, below, above = BANDS[rating]
    theirs = [getattr(hero.ratings, meets) for hero in lineup.heroes]
    # Leaning towards the weakest hero keeps their blows worth striking.
    party = (min(theirs) + fmean(theirs)) / 2
    mean = mean_rating(lineup, rating)
    return round(min(max(mean, party - below), party + above) - mean)


def _rated(foe: Entrant, ratings: Ratings, health: int) -> Entrant:
    held = Ratings(*(min(MAX_RATING, max(0, value)) for value in ratings.as_tuple()))
    return replace(foe, ratings=held, health=min(MAX_HEALTH, max(1, health)))
