"""Chance, passed in: the rules never reach for randomness of their own."""

import random
from collections.abc import Iterable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Dice(Protocol):
    def roll(self, sides: int, owner: int = -1, purpose: str = "") -> int:
        """One die. `owner` is the seat or combatant that rolls it, and `purpose` is what for."""

    def shuffle(self, items: list[T]) -> None: ...

    def pick(self, count: int) -> int:
        """A blind index below `count`. Like a shuffle, it is secret and never recorded."""


class RollNeeded(Exception):
    """The given dice ran out: says which die the rules want next, and from whom."""

    def __init__(self, sides: int, owner: int, purpose: str) -> None:
        super().__init__(f"a d{sides} is needed from {owner} for {purpose or 'a roll'}")
        self.sides, self.owner, self.purpose = sides, owner, purpose


class RandomDice:
    """Repeats for a seed. Without one it draws on the system, so no roll betrays a shuffle."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int, owner: int = -1, purpose: str = "") -> int:
        return int(self.random.random() * sides) + 1

    def shuffle(self, items: list[T]) -> None:
        self.random.shuffle(items)

    def pick(self, count: int) -> int:
        return int(self.random.random() * count)


class GivenDice:
    """Rolls decided beforehand, by a test or by real dice. It leaves a shuffle's order alone."""

    def __init__(self, rolls: Iterable[int] = (), picks: Iterable[int] = ()) -> None:
        self.left = list(rolls)
        self.picks = list(picks)

    def roll(self, sides: int, owner: int = -1, purpose: str = "") -> int:
        if not self.left:
            raise RollNeeded(sides, owner, purpose)
        if not 1 <= self.left[0] <= sides:
            raise ValueError(f"A d{sides} shows 1 to {sides}, not {self.left[0]}.")
        return self.left.pop(0)

    def shuffle(self, items: list[T]) -> None:
        pass

    def pick(self, count: int) -> int:
        return self.picks.pop(0) if self.picks else 0


class RecordedDice:
    """Wraps other dice and keeps what they rolled, for the step log."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.rolls: list[int] = []

    def roll(self, sides: int, owner: int = -1, purpose: str = "") -> int:
        self.rolls.append(self.dice.roll(sides, owner, purpose))
        return self.rolls[-1]

    def shuffle(self, items: list[T]) -> None:
        self.dice.shuffle(items)

    def pick(self, count: int) -> int:
        return self.dice.pick(count)
