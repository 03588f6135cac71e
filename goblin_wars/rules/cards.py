"""The cards, and what makes a deck fit to deal."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

import msgspec

LEADERS = 6
GOBLINS = 36
MISSILE_GOBLINS = 4
LOWEST_VALUE = 1
HIGHEST_VALUE = 5
ZAP_VALUE = 4


class Kind(StrEnum):
    LEADER = "leader"
    WARRIOR = "warrior"
    WARLOCK = "warlock"
    GOBLIN = "goblin"
    CRAZY = "crazy"
    SHAMAN = "shaman"


LEADER_KINDS = (Kind.LEADER, Kind.WARRIOR, Kind.WARLOCK)
SPECIAL_NAMES = {
    Kind.WARRIOR: "Warrior",
    Kind.WARLOCK: "Warlock",
    Kind.CRAZY: "Crazy Goblin",
    Kind.SHAMAN: "Shaman",
}


class Card(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    emblem: str
    value: int
    kind: Kind = Kind.GOBLIN
    # A Missile Goblin's second value. Other cards have none.
    missile: int | None = None

    @property
    def is_leader(self) -> bool:
        return self.kind in LEADER_KINDS

    @property
    def to_beat(self) -> int:
        """A recruiting score must be higher than this."""
        return max(self.value, self.missile or 0)


def card_faults(card: Card) -> list[str]:
    faults = [
        f"{card.name} has a {label} value of {value}. It must be from {LOWEST_VALUE} to {HIGHEST_VALUE}."
        for label, value in (("combat", card.value), ("missile", card.missile))
        if value is not None and not LOWEST_VALUE <= value <= HIGHEST_VALUE
    ]
    if card.missile is not None and (card.is_leader or card.kind is Kind.CRAZY):
        faults.append(f"{card.name} cannot have a missile value: Leaders and the Crazy Goblin have none.")
    return faults


def deck_faults(deck: Sequence[Card]) -> list[str]:
    """Every reason why the game cannot be played with these cards."""
    leaders = sum(card.is_leader for card in deck)
    kinds = Counter(card.kind for card in deck)
    counts = [
        ("Leaders", LEADERS, leaders),
        ("Goblins", GOBLINS, len(deck) - leaders),
        ("Missile Goblins", MISSILE_GOBLINS, sum(card.missile is not None for card in deck)),
        *((name, 1, kinds[kind]) for kind, name in SPECIAL_NAMES.items()),
    ]
    return [fault for card in deck for fault in card_faults(card)] + [
        f"The deck needs exactly {wanted} {name}, and has {found}."
        for name, wanted, found in counts
        if found != wanted
    ]
