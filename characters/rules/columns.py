"""A skill is data: one effect from a closed list, and a few plain columns."""

from enum import StrEnum
from typing import Literal

import msgspec

from characters.rules.ratings import ACTIVE_LEVEL, PASSIVE_LEVEL

MAX_TARGETS = 6
MAX_DICE = 3
MAX_AMOUNT = 50
MAX_DURATION = 10

RatingName = Literal["", "attack", "defense", "magic", "speed"]


class Slot(StrEnum):
    ACTIVE = "active"
    PASSIVE = "passive"
    BLOODIED = "bloodied"


class Effect(StrEnum):
    STRIKE = "strike"
    HEAL = "heal"
    FREEZE = "freeze"
    DRAW = "draw"
    HIDE = "hide"
    REROLL = "reroll"
    BONUS = "bonus"
    DEFEND_WITH = "defend_with"
    MANUAL = "manual"


class Aim(StrEnum):
    SELF = "self"
    ALLIES = "allies"
    PARTY = "party"
    OPPONENTS = "opponents"


UNLOCK_LEVEL = {Slot.ACTIVE: ACTIVE_LEVEL, Slot.PASSIVE: PASSIVE_LEVEL, Slot.BLOODIED: 0}

EFFECT_LABELS = {
    Effect.STRIKE: "Strike: deal damage",
    Effect.HEAL: "Heal: restore health",
    Effect.FREEZE: "Freeze: take away turns and defense",
    Effect.DRAW: "Draw attacks",
    Effect.HIDE: "Hide from opponents",
    Effect.REROLL: "Reroll a poor die",
    Effect.BONUS: "Bonus or penalty to a rating",
    Effect.DEFEND_WITH: "Defend with another rating",
    Effect.MANUAL: "Manual: the facilitator applies its text",
}
AIM_LABELS = {
    Aim.SELF: "The user",
    Aim.ALLIES: "Chosen allies (the user may be one)",
    Aim.PARTY: "The user's whole side",
    Aim.OPPONENTS: "Chosen opponents",
}
COLUMN_HELP = {
    "slot": "An active skill costs an action and a use. A passive one is always on. "
    "A bloodied one is on while its owner is hurt and has 25 health or less.",
    "effect": "What the battle does with it.",
    "aim": "Whom it works on.",
    "targets": "How many allies or opponents are chosen. Leave at 1 when nobody is chosen.",
    "rating": "The user's rating that powers a strike, heal, freeze or bonus, or that stands in for defense.",
    "dice": "How many d20 the user rolls for a strike, an active heal or a freeze.",
    "target_rating": "The rating that resists a strike or freeze, that a bonus changes, "
    "or whose dice are rerolled.",
    "target_dice": "How many d20 each target rolls to resist a strike or freeze.",
    "amount": "Added to a strike, heal, freeze or bonus (below 0 for a penalty on opponents). "
    "For a reroll, the highest face that is rolled again.",
    "duration": "How many of the target's own turns it lasts. For a passive that draws attacks, "
    "how many of the opponents' opening turns it binds.",
    "keeps_rating": "Softens a freeze: the target defends with its bare rating instead of 0.",
    "text": "A line of colour for the card. For a manual skill, what the facilitator should do.",
}


class Ability(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One skill. COLUMN_HELP says what each column means, and `faults` which go together."""

    name: str
    slot: Slot
    effect: Effect
    aim: Aim = Aim.SELF
    targets: int = 1
    rating: RatingName = ""
    dice: int = 0
    target_rating: RatingName = ""
    target_dice: int = 0
    amount: int = 0
    duration: int = 0
    keeps_rating: bool = False
    text: str = ""


def make_ability(**columns: object) -> Ability:
    """An Ability from plain strings and numbers, as a database row or a file holds them."""
    return msgspec.convert(columns, Ability)
