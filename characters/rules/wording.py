"""The sentence that says what a skill will do, made from its columns alone."""

from characters.rules.columns import Ability, Aim, Effect, Slot

_NUMBERS = dict(enumerate(["one", "two", "three", "four", "five", "six"], 1))


def describe(ability: Ability) -> str:
    """What the battle does with this skill. It never repeats the skill's name or slot."""
    match ability.effect:
        case Effect.STRIKE:
            return f"Strike {_whom(ability)} with {_power(ability)}{_resisted(ability)}."
        case Effect.HEAL:
            return _heal(ability)
        case Effect.FREEZE:
            return _freeze(ability)
        case Effect.DRAW if ability.slot is Slot.PASSIVE:
            first = "first turn" if ability.duration == 1 else f"first {ability.duration} turns"
            return f"The {first} that the opponents take must be aimed at you."
        case Effect.DRAW:
            return f"Opponents must aim at you{_lasting(ability)}."
        case Effect.HIDE:
            return _hide(ability)
        case Effect.REROLL:
            who = "Reroll" if ability.aim is Aim.SELF else f"Let {_whom(ability)} reroll"
            faces = "1" if ability.amount == 1 else f"{ability.amount} or less"
            return (
                f"{who} any {ability.target_rating} die that shows {faces}, once, "
                f"and keep the higher{_lasting(ability)}."
            )
        case Effect.BONUS:
            return _bonus(ability)
        case Effect.DEFEND_WITH:
            return f"Defend with {ability.rating} in place of defense when it is higher{_lasting(ability)}."
    return f"The facilitator applies this: {ability.text}"


def _whom(ability: Ability) -> str:
    count = _NUMBERS.get(ability.targets, str(ability.targets))
    match ability.aim:
        case Aim.OPPONENTS:
            return "one opponent" if ability.targets == 1 else f"{count} opponents"
        case Aim.ALLIES:
            return "one party member" if ability.targets == 1 else f"{count} party members"
        case Aim.PARTY:
            return "your whole side"
    return "yourself"


def _sum(dice: int, rating: str, amount: int = 0) -> str:
    terms = ["d20" if dice == 1 else f"{dice}d20" if dice else "", rating, str(amount) if amount > 0 else ""]
    return (" + ".join(filter(None, terms)) or "0") + (f" − {-amount}" if amount < 0 else "")


def _power(ability: Ability) -> str:
    return _sum(ability.dice, ability.rating, ability.amount)


def _resisted(ability: Ability) -> str:
    if ability.target_dice:
        return f" against {_sum(ability.target_dice, ability.target_rating)}"
    if ability.target_rating:
        return f" against bare {ability.target_rating}, with no die"
    return ", which nothing resists"


def _lasting(ability: Ability) -> str:
    if not ability.duration:
        return ""
    whose = "your" if ability.aim is Aim.SELF else "their"
    if ability.duration == 1:
        return f", until {whose} next turn has ended"
    return f", for {whose} next {ability.duration} turns"


def _heal(ability: Ability) -> str:
    heal = f"{_whom(ability)} by {_power(ability)}."
    return f"Heal {heal}" if ability.slot is Slot.ACTIVE else f"As each of your turns begins, heal {heal}"


def _freeze(ability: Ability) -> str:
    turns = "its next turn" if ability.duration == 1 else f"its next {ability.duration} turns"
    return (
        f"Freeze {_whom(ability)} if your {_power(ability)} beats their "
        f"{_sum(ability.target_dice, ability.target_rating)}. A frozen target loses {turns}, and meanwhile "
        f"defends with {'its bare rating' if ability.keeps_rating else '0'}."
    )


def _hide(ability: Ability) -> str:
    if ability.slot is Slot.PASSIVE:
        turns = "first turn has" if ability.duration == 1 else f"first {ability.duration} turns have"
        return f"Opponents cannot aim at you until your {turns} ended."
    if ability.slot is Slot.BLOODIED:
        return f"Once a battle, slip out of the opponents' sight{_lasting(ability)}."
    return f"Hide {_whom(ability)} from the opponents' sight{_lasting(ability)}."


def _bonus(ability: Ability) -> str:
    size = _sum(0, ability.rating and f"your {ability.rating}", abs(ability.amount))
    if ability.aim is Aim.OPPONENTS:
        return f"Lower the {ability.target_rating} of {_whom(ability)} by {size}{_lasting(ability)}."
    if ability.aim is Aim.SELF:
        return f"Add {size} to your {ability.target_rating} scores{_lasting(ability)}."
    return f"Add {size} to the {ability.target_rating} scores of {_whom(ability)}{_lasting(ability)}."
