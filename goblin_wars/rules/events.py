"""What happened. Every event is public: it holds only what the whole table saw."""

import msgspec

from goblin_wars.rules.state import Attack, Ending, Shot


class Happening(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class RolledToStart(Happening, frozen=True):
    # Pairs of a seat and its roll.
    rolls: tuple[tuple[int, int], ...]
    # None when the highest rollers tied.
    starter: int | None


class Reshuffled(Happening, frozen=True):
    pass


class Turned(Happening, frozen=True):
    seat: int
    card: int


class Tried(Happening, frozen=True):
    seat: int
    card: int
    roll: int
    victim: int | None


class Recruited(Happening, frozen=True):
    seat: int
    card: int
    paid: int


class LetGo(Happening, frozen=True):
    seat: int
    card: int
    victim: int | None


class Passed(Happening, frozen=True):
    seat: int


class Attacked(Happening, frozen=True):
    seat: int
    target: int
    attack: Attack


class Rolled(Happening, frozen=True):
    seat: int
    shots: tuple[Shot, ...]


class Lost(Happening, frozen=True):
    seat: int
    cards: tuple[int, ...]
    tokens: int


class Spared(Happening, frozen=True):
    """Kills that were left over once every Goblin in reach was lost, and could not touch the Leader."""

    seat: int
    kills: int
    # By the Warrior's shield. Otherwise the Leader had stayed out of the fight.
    shielded: bool


class Regenerated(Happening, frozen=True):
    seat: int
    card: int


class Challenged(Happening, frozen=True):
    seat: int
    target: int


class Refused(Happening, frozen=True):
    seat: int
    challenger: int


class Accepted(Happening, frozen=True):
    seat: int


class Duelled(Happening, frozen=True):
    seat: int
    roll: int
    stake: int


class Sacrificed(Happening, frozen=True):
    seat: int
    card: int


class Paid(Happening, frozen=True):
    seat: int
    tokens: int


class Eliminated(Happening, frozen=True):
    seat: int
    resigned: bool


class Ended(Happening, frozen=True):
    ending: Ending
    winner: int | None


Event = (
    RolledToStart
    | Reshuffled
    | Turned
    | Tried
    | Recruited
    | LetGo
    | Passed
    | Attacked
    | Rolled
    | Lost
    | Spared
    | Regenerated
    | Challenged
    | Refused
    | Accepted
    | Duelled
    | Sacrificed
    | Paid
    | Eliminated
    | Ended
)
