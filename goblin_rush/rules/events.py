"""What happened, for the log. Every event is public: none names a card that stays hidden."""

import msgspec

from goblin_rush.rules.state import Outcome


class Tagged(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class Began(Tagged, frozen=True):
    seat: int


class Drew(Tagged, frozen=True):
    seat: int
    count: int


class Reshuffled(Tagged, frozen=True):
    count: int


class Placed(Tagged, frozen=True):
    seat: int
    card: int


class Used(Tagged, frozen=True):
    seat: int
    card: int


class Fought(Tagged, frozen=True):
    seat: int
    card: int
    owner: int
    target: int


class Passed(Tagged, frozen=True):
    seat: int


class Peeked(Tagged, frozen=True):
    seat: int


class Stole(Tagged, frozen=True):
    seat: int
    count: int


class Dropped(Tagged, frozen=True):
    """A forced discard from the hand."""

    seat: int
    card: int


class TradedHands(Tagged, frozen=True):
    seat: int


class Recovered(Tagged, frozen=True):
    seat: int
    card: int


class Mustered(Tagged, frozen=True):
    seat: int
    card: int


class SentBack(Tagged, frozen=True):
    owner: int
    card: int


class Swapped(Tagged, frozen=True):
    seat: int
    given: int
    taken: int


class Lured(Tagged, frozen=True):
    seat: int
    card: int


class Destroyed(Tagged, frozen=True):
    owner: int
    cards: tuple[int, ...]


class LeaderLeft(Tagged, frozen=True):
    owner: int
    card: int


class Ended(Tagged, frozen=True):
    outcome: Outcome


Event = (
    Began
    | Drew
    | Reshuffled
    | Placed
    | Used
    | Fought
    | Passed
    | Peeked
    | Stole
    | Dropped
    | TradedHands
    | Recovered
    | Mustered
    | SentBack
    | Swapped
    | Lured
    | Destroyed
    | LeaderLeft
    | Ended
)
