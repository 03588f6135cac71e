"""Exact averages and chances for an exchange, rerolls included."""

from collections import defaultdict
from functools import lru_cache

from battles.rules.scores import D20, Stance

Spread = dict[int, float]


def mean_damage(attack: Stance, defense: Stance) -> float:
    lead = attack.value + attack.bonus - defense.value - defense.bonus
    return _mean_damage(attack.dice, attack.reroll, defense.dice, defense.reroll, lead, attack.helped)


@lru_cache(maxsize=8192)
def plain_damage(dice: int, lead: int, their_dice: int = 1) -> float:
    """The mean damage of a blow with no rerolls, whose rating is `lead` above the defender's."""
    return _mean_damage(dice, 0, their_dice, 0, lead, False)


def chance_to_beat(attack: Stance, defense: Stance) -> float:
    lead = attack.value + attack.bonus - defense.value - defense.bonus
    return _chance_to_beat(attack.dice, attack.reroll, defense.dice, defense.reroll, lead)


def mean_healing(healer: Stance, missing: int) -> float:
    flat = healer.value + healer.bonus
    return _mean_healing(healer.dice, healer.reroll, flat, min(missing, flat + healer.dice * D20))


@lru_cache(maxsize=8192)
def _mean_healing(dice: int, reroll: int, flat: int, most: int) -> float:
    return sum(chance * max(0, min(most, total + flat)) for total, chance in _totals(dice, reroll).items())


@lru_cache(maxsize=8192)
def _chance_to_beat(dice: int, reroll: int, their_dice: int, their_reroll: int, lead: int) -> float:
    margins = _margins(dice, reroll, their_dice, their_reroll)
    return min(1.0, sum(chance for margin, chance in margins.items() if margin + lead > 0))


@lru_cache(maxsize=8192)
def _mean_damage(
    dice: int, reroll: int, their_dice: int, their_reroll: int, lead: int, helped: bool
) -> float:
    margins = _margins(dice - helped, reroll, their_dice, their_reroll)
    if helped:
        margins = _added(margins, _totals(1, D20))
    return sum(chance * max(1, margin + lead) for margin, chance in margins.items())


@lru_cache(maxsize=512)
def _margins(dice: int, reroll: int, their_dice: int, their_reroll: int) -> Spread:
    theirs = {-total: chance for total, chance in _totals(their_dice, their_reroll).items()}
    return _added(_totals(dice, reroll), theirs)


@lru_cache(maxsize=512)
def _totals(dice: int, reroll: int) -> Spread:
    if not dice:
        return {0: 1.0}
    die: Spread = defaultdict(float)
    for first in range(1, D20 + 1):
        for second in range(1, D20 + 1):
            die[max(first, second) if first <= reroll else first] += 1 / D20**2
    return _added(_totals(dice - 1, reroll), die)


def _added(one: Spread, other: Spread) -> Spread:
    total: Spread = defaultdict(float)
    for a, chance_a in one.items():
        for b, chance_b in other.items():
            total[a + b] += chance_a * chance_b
    return dict(total)
