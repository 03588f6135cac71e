"""What happened, with every die and sum. An event can be told without the state that it came from."""

from enum import StrEnum
from typing import Literal

import msgspec

from battles.rules.state import Fighter, NudgeKind, Result
from characters.rules.abilities import Ability
from characters.rules.ratings import Ratings


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Records hold no cycles, and a forecast makes so many that tracking them would slow it."""


class Who(Record, frozen=True):
    id: int
    name: str


def who(fighter: Fighter) -> Who:
    return Who(fighter.id, fighter.name)


class Score(Record, frozen=True):
    """One side of an exchange: total = the dice + value + bonus."""

    total: int
    dice: tuple[int, ...] = ()
    # The rating that was added, if one was.
    rating: str = ""
    value: int = 0
    bonus: int = 0
    # Each die that was rolled again, as (first, second). `dice` has the higher.
    rerolls: tuple[tuple[int, int], ...] = ()
    # The abilities that changed it.
    helps: tuple[str, ...] = ()
    frozen: bool = False


class Blow(Record, frozen=True):
    target: Who
    defense: Score
    damage: int
    health: int


class Mend(Record, frozen=True):
    target: Who
    applied: int
    health: int


class Chill(Record, frozen=True):
    target: Who
    defense: Score
    frozen: bool


class Happening(Record, frozen=True, tag=True):
    """A class's name is its tag in stored steps, so never rename one."""

    @property
    def kind(self) -> str:
        return type(self).__name__


class Exchange(Happening, frozen=True):
    actor: Who
    # Empty for a basic attack.
    skill: str


class Struck(Exchange, frozen=True):
    score: Score
    blows: tuple[Blow, ...]

    def bounced(self, blow: Blow) -> bool:
        """It did not beat the defense, and so did only the least damage."""
        return blow.defense.total >= self.score.total


class Healed(Exchange, frozen=True):
    score: Score
    mends: tuple[Mend, ...]


class Chilled(Exchange, frozen=True):
    score: Score
    chills: tuple[Chill, ...]


class Used(Exchange, frozen=True):
    """A skill with no dice: one that lasts a while, or a manual one."""

    ability: Ability
    targets: tuple[Who, ...]
    amount: int = 0


class Helped(Exchange, frozen=True):
    target: Who


class Recovered(Happening, frozen=True):
    actor: Who
    skill: str
    mends: tuple[Mend, ...]


class Changed(Happening, frozen=True):
    """Something that the rules did to a fighter, and the ability behind it if there is one."""

    fighter: Who
    change: Literal["bloodied", "recovered", "fell", "lost_turn", "thawed", "hid", "seen", "passed"]
    skill: str = ""


class RoundBegan(Happening, frozen=True):
    round: int


class WaveEntered(Happening, frozen=True):
    foes: tuple[Who, ...]
    story: str
    cause: Literal["start", "round", "clear", "called"]


class Ended(Happening, frozen=True):
    result: Result


class Bend(Happening, frozen=True):
    pass


class NumberSet(Bend, frozen=True):
    fighter: Who
    number: Literal["health", "uses"]
    before: int
    after: int


class RatingsSet(Bend, frozen=True):
    fighter: Who
    before: Ratings
    after: Ratings


class ConditionSet(Bend, frozen=True):
    fighter: Who
    condition: Literal["frozen", "hidden", "taunting"]
    on: bool


class FighterBent(Bend, frozen=True):
    fighter: Who
    bend: Literal["added", "withdrawn", "skipped", "cleared"]


class PartyBent(Bend, frozen=True):
    bend: Literal["unlocked", "rested", "wave_called", "wave_cancelled"]


class Declared(Bend, frozen=True):
    result: Result


class GotUp(Bend, frozen=True):
    """A fallen hero has taken their second chance."""

    fighter: Who
    health: int


class NumberChange(Record, frozen=True):
    fighter: Who
    number: Literal["attack", "defense", "health"]
    before: int
    after: int


class Nudged(Bend, frozen=True):
    nudge: NudgeKind
    # The line that is read to the room.
    story: str
    fighters: tuple[Who, ...]
    changes: tuple[NumberChange, ...] = ()


class Hint(StrEnum):
    ATTACK = "attack"
    GANG_UP = "gang_up"
    USE_SKILLS = "use_skills"
    HEAL = "heal"
    MIND_ARMOUR = "mind_armour"
    COMBINE = "combine"
    PLAN_AHEAD = "plan_ahead"
    HOLD_ON = "hold_on"


class Hinted(Bend, frozen=True):
    hint: Hint


Event = (
    Struck
    | Healed
    | Chilled
    | Used
    | Recovered
    | Changed
    | RoundBegan
    | WaveEntered
    | Ended
    | NumberSet
    | RatingsSet
    | ConditionSet
    | FighterBent
    | PartyBent
    | Declared
    | Helped
    | GotUp
    | Nudged
    | Hinted
)
