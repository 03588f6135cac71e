"""What more crystals will bring a hero, and what some have just brought."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from characters.rules.abilities import UNLOCK_LEVEL, Ability, describe
from characters.rules.ratings import STARTING_LEVEL, STEP, Ratings


@dataclass(frozen=True)
class Milestone:
    prize: str
    needed: int
    # How many crystals the whole stretch takes.
    stretch: int
    # Empty when a crystal of any kind will do.
    rating: str = ""

    def __str__(self) -> str:
        kind = f"{self.rating} crystal".strip()
        return f"{self.needed} more {kind}{pluralize(self.needed)} for {self.prize}"

    @property
    def sockets(self) -> list[bool]:
        """One for each crystal of the stretch: whether it is there yet."""
        return [place < self.stretch - self.needed for place in range(self.stretch)]


def next_milestone(ratings: Ratings, abilities: Iterable[Ability]) -> Milestone:
    """The next locked skill. With all of them open, the nearer of another action and another use."""
    reached = STARTING_LEVEL
    for ability in sorted(abilities, key=lambda ability: UNLOCK_LEVEL[ability.slot]):
        opens = UNLOCK_LEVEL[ability.slot]
        if ratings.level < opens:
            return Milestone(ability.name, opens - ratings.level, opens - reached)
        reached = max(reached, opens)
    return min(
        Milestone(f"{ratings.actions + 1} actions a turn", STEP - ratings.speed % STEP, STEP, "speed"),
        Milestone(f"{ratings.uses + 1} skill uses a session", STEP - ratings.magic % STEP, STEP, "magic"),
        key=lambda milestone: milestone.needed,
    )


@dataclass(frozen=True)
class Unlock:
    kind: str
    name: str
    meaning: str


def unlocks_between(before: Ratings, after: Ratings, abilities: Iterable[Ability]) -> list[Unlock]:
    unlocks = [
        Unlock(f"New {ability.slot} skill", ability.name, describe(ability))
        for ability in abilities
        if before.level < UNLOCK_LEVEL[ability.slot] <= after.level
    ]
    if after.actions > before.actions:
        meaning = "Put them all into one attack for more dice, or split them between foes."
        unlocks.append(Unlock("Another action", f"{after.actions} actions a turn", meaning))
    if after.uses > before.uses and after.has_active:
        meaning = "Your active skill lasts longer before it runs out."
        unlocks.append(Unlock("Another use", f"{after.uses} skill uses a session", meaning))
    return unlocks
