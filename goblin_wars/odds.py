"""Exact chances, for the bots and for the hints on the table."""

from functools import lru_cache

from goblin_wars.rules.cards import Card
from goblin_wars.rules.state import DIE


def recruit_chance(card: Card, tokens: int = 0) -> float:
    """The chance of recruiting the card for someone ready to pay this many tokens."""
    return min(DIE, DIE - card.to_beat + tokens) / DIE


@lru_cache(maxsize=4096)
def kill_spread(chances: tuple[float, ...]) -> tuple[float, ...]:
    """The chance of no Kill, one Kill, two and so on, from dice that each have their own chance."""
    spread = [1.0]
    for chance in chances:
        spread = [
            missed * (1 - chance) + hit * chance
            for missed, hit in zip([*spread, 0.0], [0.0, *spread], strict=True)
        ]
    return tuple(spread)
