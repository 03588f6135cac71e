"""Which columns go together, so that a skill that is saved is a skill that works."""

from typing import NamedTuple

from characters.rules.columns import (
    AIM_LABELS,
    MAX_AMOUNT,
    MAX_DICE,
    MAX_DURATION,
    MAX_TARGETS,
    Ability,
    Aim,
    Effect,
    Slot,
)


class Shape(NamedTuple):
    aims: tuple[Aim, ...]
    needs: tuple[str, ...] = ()
    may: tuple[str, ...] = ()


_FRIENDS = (Aim.SELF, Aim.ALLIES, Aim.PARTY)
_UNCHOSEN = (Aim.SELF, Aim.PARTY)
_CONTEST = ("rating", "dice", "target_rating", "target_dice", "amount")

_ACTIVE = {
    Effect.STRIKE: Shape((Aim.OPPONENTS,), (), _CONTEST),
    Effect.HEAL: Shape(_FRIENDS, (), ("rating", "dice", "amount")),
    Effect.FREEZE: Shape((Aim.OPPONENTS,), ("duration",), (*_CONTEST, "keeps_rating")),
    Effect.DRAW: Shape((Aim.SELF,), ("duration",)),
    Effect.HIDE: Shape((Aim.SELF, Aim.ALLIES), ("duration",)),
    Effect.REROLL: Shape(_FRIENDS, ("target_rating", "amount", "duration")),
    Effect.BONUS: Shape(tuple(Aim), ("target_rating", "duration"), ("rating", "amount")),
    Effect.DEFEND_WITH: Shape((Aim.SELF,), ("rating", "duration")),
    Effect.MANUAL: Shape(tuple(Aim)),
}
_STANDING = {
    Effect.HEAL: Shape(_UNCHOSEN, ("amount",)),
    Effect.HIDE: Shape((Aim.SELF,), ("duration",)),
    Effect.REROLL: Shape(_UNCHOSEN, ("target_rating", "amount")),
    Effect.BONUS: Shape(_UNCHOSEN, ("target_rating", "amount")),
    Effect.DEFEND_WITH: Shape((Aim.SELF,), ("rating",)),
    Effect.MANUAL: Shape((Aim.SELF,)),
}
SHAPES = {
    Slot.ACTIVE: _ACTIVE,
    Slot.PASSIVE: {**_STANDING, Effect.DRAW: Shape((Aim.SELF,), ("duration",))},
    Slot.BLOODIED: _STANDING,
}
_RANGES = {
    "targets": (1, MAX_TARGETS),
    "dice": (0, MAX_DICE),
    "target_dice": (0, MAX_DICE),
    "amount": (-MAX_AMOUNT, MAX_AMOUNT),
    "duration": (0, MAX_DURATION),
}


def faults(ability: Ability) -> dict[str, str]:
    """What is wrong with a skill, keyed by column. Empty when the battle can play it."""
    kind = f"{ability.slot} {ability.effect.replace('_', '-')} skill"
    shape = SHAPES[ability.slot].get(ability.effect)
    if shape is None:
        slots = " or ".join(slot for slot in Slot if ability.effect in SHAPES[slot])
        return {"slot": f"There is no {kind}. With this effect, choose {slots}."}

    found = _nonsense(ability)
    if ability.aim not in shape.aims:
        aims = " or ".join(f"“{AIM_LABELS[aim]}”" for aim in shape.aims)
        found["aim"] = f"This {kind} must be aimed at {aims}."
    elif ability.aim in _UNCHOSEN and ability.targets != 1:
        found["targets"] = "Nobody is chosen with this aim, so leave the targets at 1."
    for column in (*_CONTEST, "duration", "keeps_rating"):
        value = getattr(ability, column)
        if column in shape.needs and not value:
            found[column] = f"This {kind} needs its {column.replace('_', ' ')} filled in."
        elif value and column not in shape.needs + shape.may:
            blank = "unticked" if value is True else "at 0" if isinstance(value, int) else "empty"
            found[column] = f"This {kind} makes no use of that, so leave it {blank}."
    for column, (least, most) in _RANGES.items():
        if not least <= getattr(ability, column) <= most:
            found[column] = f"Give a number from {least} to {most}."
    return found


def _nonsense(ability: Ability) -> dict[str, str]:
    """Columns that are allowed, but that would make the skill do nothing or the opposite."""
    found = {}
    if not ability.name.strip():
        found["name"] = "A skill needs a name."
    match ability.effect:
        case Effect.STRIKE | Effect.FREEZE | Effect.HEAL if ability.slot is Slot.ACTIVE:
            if not (ability.rating or ability.dice or ability.amount > 0):
                found["rating"] = "Give it a rating, dice or an amount, or it has no power."
        case Effect.REROLL if not 1 <= ability.amount <= 19:
            found["amount"] = "Give the highest face that is rolled again, from 1 to 19."
        case Effect.BONUS if ability.aim is Aim.OPPONENTS:
            if ability.amount > 0:
                found["amount"] = "That would help the opponents. A penalty is below 0."
        case Effect.BONUS if ability.amount < 0:
            found["amount"] = "That would harm the user's own side. A bonus is above 0."
        case Effect.DEFEND_WITH if ability.rating == "defense":
            found["rating"] = "Choose a rating other than defense to stand in for it."
        case Effect.MANUAL if not ability.text.strip():
            found["text"] = "A manual skill needs text that tells the facilitator what to do."
    if ability.effect is Effect.HEAL and ability.amount < 0:
        found["amount"] = "A heal cannot take health away."
    if ability.effect is Effect.BONUS and not (ability.amount or ability.rating):
        found["amount"] = "Give it an amount or a rating, or it changes nothing."
    return found
