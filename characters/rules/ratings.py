"""The four ratings, and everything that follows from them."""

import re
from enum import StrEnum

import msgspec

STARTING_LEVEL = 20
ACTIVE_LEVEL = 25
PASSIVE_LEVEL = 30
BLOODIED_HEALTH = 25
BASE_USES = 3
# Each full step of speed gives another action, and each full step of magic another use.
STEP = 15
MAX_RATING = 999
MAX_HEALTH = 9999


class Rating(StrEnum):
    ATTACK = "attack"
    DEFENSE = "defense"
    MAGIC = "magic"
    SPEED = "speed"


class Ratings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    attack: int = 0
    defense: int = 0
    magic: int = 0
    speed: int = 0

    @classmethod
    def parse(cls, text: str) -> "Ratings":
        """Read the short form, attack/defense/magic/speed."""
        found = re.fullmatch("/".join([r"\s*([0-9]{1,3})\s*"] * 4), text)
        if not found:
            raise ValueError(
                f"“{text}” is not four ratings. Write attack/defense/magic/speed as whole numbers "
                f"from 0 to {MAX_RATING}, such as 5/5/5/5."
            )
        return cls(*map(int, found.groups()))

    def __str__(self) -> str:
        return f"{self.attack}/{self.defense}/{self.magic}/{self.speed}"

    def __add__(self, other: "Ratings") -> "Ratings":
        return Ratings(*(a + b for a, b in zip(self.as_tuple(), other.as_tuple(), strict=True)))

    def as_tuple(self) -> tuple[int, int, int, int]:
        return self.attack, self.defense, self.magic, self.speed

    @property
    def level(self) -> int:
        return self.attack + self.defense + self.magic + self.speed

    @property
    def health(self) -> int:
        return 2 * self.level

    @property
    def actions(self) -> int:
        return 1 + self.speed // STEP

    @property
    def uses(self) -> int:
        """The day's allowance for the active skill, once it is unlocked."""
        return BASE_USES + self.magic // STEP

    @property
    def has_active(self) -> bool:
        return self.level >= ACTIVE_LEVEL


def starting_faults(ratings: Ratings) -> dict[str, str]:
    """Why these cannot be a class's starting ratings, keyed by rating ("" for the four together)."""
    faults = {}
    if ratings.level != STARTING_LEVEL:
        faults[""] = (
            f"Every class starts at level {STARTING_LEVEL}, but these ratings add up to {ratings.level}."
        )
    if ratings.speed >= STEP:
        faults["speed"] = f"A class starts with speed below {STEP}, so that it has one action a turn."
    return faults
