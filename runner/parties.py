"""Dividing a room into parties."""

from collections.abc import Sequence

from battles.rules import Entrant

# With more heroes than this, each waits too long for a turn.
PARTY_SIZE = 8
MAX_PARTIES = 30


def parties_for(hero_count: int) -> int:
    return min(MAX_PARTIES, max(1, -(-hero_count // PARTY_SIZE)))


def split(heroes: Sequence[Entrant], count: int) -> list[tuple[Entrant, ...]]:
    """Parties that differ by one hero at most. The strongest hero left joins the weakest party."""
    parties: list[list[Entrant]] = [[] for _ in range(count)]
    for hero in sorted(heroes, key=lambda hero: -hero.ratings.level):
        min(parties, key=lambda party: (len(party), sum(each.ratings.level for each in party))).append(hero)
    return [tuple(sorted(party, key=heroes.index)) for party in parties]
