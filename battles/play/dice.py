"""Real dice on the table: a move waits here until each die that it needs has been typed in."""

from collections.abc import Callable, Iterable

import msgspec

from battles.rules.scores import Die
from tabletop.dice import RandomDice, RollNeeded
from tabletop.engine import Move

# As `Die.key`.
DieKey = tuple[int, bool]
FIRST_DIE: DieKey = (1, False)


def key_of(purpose: str) -> DieKey:
    return purpose.key if isinstance(purpose, Die) else FIRST_DIE


class Roll(msgspec.Struct, frozen=True):
    owner: int
    purpose: str
    face: int
    typed: bool
    key: DieKey = FIRST_DIE


class Pending(msgspec.Struct, frozen=True):
    """A chosen move, its dice so far, and the die that it needs next. Nothing has been spent on it."""

    move: Move
    rolls: tuple[Roll, ...]
    owner: int
    purpose: str
    # The battle's revision when this die was asked for. An answer carries it, so it is taken once.
    asked: int
    key: DieKey = FIRST_DIE

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def load(cls, text: str) -> "Pending | None":
        return msgspec.json.decode(text, type=cls) if text else None


class TableDice(RandomDice):
    """Gives the dice that are already in, rolls those that are the site's to roll, and asks for the rest.

    A die is found by its owner and key, so a bend in mid-roll never hands it to someone else.
    """

    def __init__(self, given: Iterable[Roll], site_rolls_for: Callable[[int], bool]) -> None:
        super().__init__()
        self.given = {(roll.owner, roll.key): roll for roll in given}
        self.site_rolls_for = site_rolls_for
        self.used: list[Roll] = []

    def roll(self, sides: int, owner: int = -1, purpose: str = "") -> int:
        key = key_of(purpose)
        roll = self.given.get((owner, key))
        if roll is None:
            if not self.site_rolls_for(owner):
                raise RollNeeded(sides, owner, purpose)
            roll = Roll(owner, str(purpose), super().roll(sides), typed=False, key=key)
        self.used.append(roll)
        return roll.face
