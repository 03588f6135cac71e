"""Skills as the rest of the site uses them: their columns, their wording and their checks."""

from characters.rules.checks import faults
from characters.rules.columns import (
    AIM_LABELS,
    COLUMN_HELP,
    EFFECT_LABELS,
    UNLOCK_LEVEL,
    Ability,
    Aim,
    Effect,
    Slot,
    make_ability,
)
from characters.rules.wording import describe

__all__ = [
    "AIM_LABELS",
    "COLUMN_HELP",
    "EFFECT_LABELS",
    "UNLOCK_LEVEL",
    "Ability",
    "Aim",
    "Effect",
    "Slot",
    "describe",
    "faults",
    "make_ability",
]
