"""The house rule for a party that has drifted apart. It lasts for one battle and moves no crystals."""

from msgspec.structs import replace

from battles.rules import Entrant, Lineup
from characters.rules.ratings import Ratings


def lifted(lineup: Lineup) -> Lineup:
    """Every hero below the party's average level is raised to it, evenly across the four ratings."""
    if not lineup.heroes:
        return lineup
    average = sum(hero.ratings.level for hero in lineup.heroes) // len(lineup.heroes)
    return replace(lineup, heroes=tuple(raised(hero, average) for hero in lineup.heroes))


def raised(hero: Entrant, level: int) -> Entrant:
    each, spare = divmod(max(0, level - hero.ratings.level), 4)
    return replace(hero, ratings=hero.ratings + Ratings(*(each + (place < spare) for place in range(4))))
