"""What a battle starts from. It is copied in whole, so later edits never reach a running battle."""

import msgspec

from characters.rules.abilities import Ability
from characters.rules.ratings import Ratings

MAX_HEROES = 60
MAX_FOES = 200


class Entrant(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    ratings: Ratings
    # All of them, locked or not: the battle unlocks a hero's by level.
    abilities: tuple[Ability, ...] = ()
    # None follows the formula: twice the level.
    health: int | None = None
    # Uses that went on the day's earlier battles.
    uses_spent: int = 0
    # For the site, and never read by the rules: the membership or foe, its class or rank, its picture.
    ref: int | None = None
    kind: str = ""
    art: str = ""
    # Whether that picture is a player's own, which only the workshop's members may fetch.
    has_portrait: bool = False
    # The projector draws a boss larger than the rest.
    boss: bool = False

    @property
    def full_health(self) -> int:
        return max(1, self.ratings.health if self.health is None else self.health)


class Group(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    foe: Entrant
    count: int = 1


class Wave(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    groups: tuple[Group, ...]
    # It enters as this round begins. None waits for the facilitator's call. Either enters at once
    # if the field is clear.
    round: int | None = 1
    story: str = ""

    @property
    def size(self) -> int:
        return sum(group.count for group in self.groups)


class Lineup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    heroes: tuple[Entrant, ...]
    waves: tuple[Wave, ...]
    # Gives every hero its active and passive skill, whatever its level.
    skills_unlocked: bool = False
    # The house rule Help.
    help_allowed: bool = False
    # Each fallen hero is expected to get up once, by `bends.get_up`. Forecasts and pacing count on it.
    second_chances: bool = False

    def fault(self) -> str | None:
        """Why no battle can start from this, if none can."""
        foes = sum(wave.size for wave in self.waves)
        if not self.heroes:
            return "A battle needs at least one hero."
        if not foes:
            return "A battle needs at least one foe."
        if len(self.heroes) > MAX_HEROES:
            return f"A battle holds {MAX_HEROES} heroes at most. Split the group into parties."
        if foes > MAX_FOES:
            return f"A battle holds {MAX_FOES} foes at most, and this one has {foes}."
        return None
