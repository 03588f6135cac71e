"""A battle as it stands. Only `BattleState` and `Fighter` are ever changed, so a copy can be shallow."""

from copy import copy
from enum import StrEnum

import msgspec

from battles.rules.lineup import Wave
from characters.rules.abilities import Ability
from characters.rules.ratings import Ratings


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    TIME = "time"


class NudgeKind(StrEnum):
    REINFORCEMENTS = "reinforcements"
    FLEES = "flees"
    TIRES = "tires"
    CRACKS = "cracks"
    ENRAGED = "enraged"
    BREATH = "breath"
    HELPED_UP = "helped_up"

    @property
    def eases(self) -> bool:
        return self not in (NudgeKind.REINFORCEMENTS, NudgeKind.ENRAGED)


class Boon(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An active skill that is still at work on a fighter, for good or ill."""

    ability: Ability
    amount: int
    turns: int

    @property
    def is_penalty(self) -> bool:
        return self.amount < 0


class Fighter(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    id: int
    hero: bool
    name: str
    # The name without the number that tells two of a kind apart.
    card_name: str
    ratings: Ratings
    # Its speed as the round began, since a new speed counts from the next.
    pace: int
    health: int
    full_health: int
    uses: int
    full_uses: int
    actives: tuple[Ability, ...] = ()
    # Its passive and bloodied abilities.
    traits: tuple[Ability, ...] = ()
    locked: tuple[Ability, ...] = ()
    ref: int | None = None
    kind: str = ""
    art: str = ""
    withdrawn: bool = False
    bloodied: bool = False
    # These three, like a boon's turns, count down as its own turns end.
    frozen: int = 0
    hidden: int = 0
    taunting: int = 0
    # Whether the frost on it leaves it its bare rating.
    keeps_rating: bool = False
    # How many more of the opponents' opening turns must be aimed at it.
    draws: int = 0
    # Hiding on being bloodied works once a battle.
    slipped_away: bool = False
    boons: tuple[Boon, ...] = ()
    times_targeted: int = 0
    has_portrait: bool = False
    boss: bool = False
    # Its full health before the facilitator raised that.
    own_full_health: int | None = None
    # An ally has spent an action on its next basic attack.
    helped: bool = False
    # It has had its second chance.
    got_up: bool = False

    @property
    def standing(self) -> bool:
        return self.health > 0 and not self.withdrawn

    @property
    def half_health(self) -> int:
        return (self.full_health + 1) // 2


class BattleState(msgspec.Struct, forbid_unknown_fields=True):
    fighters: list[Fighter]
    waves: tuple[Wave, ...]
    # The waves that have neither entered nor been cancelled, by index.
    waiting: tuple[int, ...]
    skills_unlocked: bool = False
    # Everyone who has entered, the fallen and withdrawn too, so that each keeps its place.
    order: tuple[int, ...] = ()
    # Those with a trait that reaches their whole side.
    auras: tuple[int, ...] = ()
    round: int = 0
    acting: int = -1
    actions_left: int = 0
    has_acted: bool = False
    # Whom the acting fighter has made a basic attack on this turn.
    attacked: tuple[int, ...] = ()
    # Which of those who draw attacks it has settled on this turn.
    drawn_to: int | None = None
    # How many had entered at its last action: someone who came later has not yet drawn this turn.
    present: int = 0
    foes_have_acted: bool = False
    exchanges: int = 0
    result: Result | None = None
    # These two are copied from the line-up.
    help_allowed: bool = False
    second_chances: bool = False
    nudges: tuple[NudgeKind, ...] = ()

    def copy(self) -> "BattleState":
        twin = copy(self)
        twin.fighters = [copy(fighter) for fighter in self.fighters]
        return twin

    def side(self, hero: bool) -> list[Fighter]:
        """The heroes, or the foes, who are standing."""
        return [f for f in self.fighters if f.hero is hero and f.health and not f.withdrawn]

    def fallen_heroes(self) -> list[Fighter]:
        """Those who are down, and have not been withdrawn."""
        return [f for f in self.fighters if f.hero and not f.health and not f.withdrawn]

    def health_in_reserve(self, fighter: Fighter) -> int:
        """What a hero's second chance would give back, if the battle has them and it is unspent."""
        has_one = self.second_chances and fighter.hero and not fighter.got_up
        return fighter.half_health if has_one else 0

    def own_turns(self, fighter: Fighter, turns: int) -> int:
        """The countdown for "its next so many turns": a turn under way is not one of them."""
        return turns + (fighter.id == self.acting)

    def waiting_waves(self) -> list[tuple[int, Wave]]:
        return [(index, self.waves[index]) for index in self.waiting]

    def uses_spent(self) -> dict[int, int]:
        """By each hero's `ref`, the uses gone so far today."""
        return {f.ref: max(0, f.full_uses - f.uses) for f in self.fighters if f.hero and f.ref is not None}
