"""Attack and defense scores: what a fighter brings to a roll, and the roll itself."""

from functools import cache, lru_cache

import msgspec

from battles.rules.events import Score
from battles.rules.state import BattleState, Fighter
from characters.rules.abilities import Ability, Aim, Effect, Slot
from tabletop.dice import Dice

D20 = 20
# Reading a member off its enum is slow enough to show in a forecast.
_BONUS, _REROLL, _DEFEND_WITH = Effect.BONUS, Effect.REROLL, Effect.DEFEND_WITH
_BLOODIED, _PARTY = Slot.BLOODIED, Aim.PARTY
# The house rule Help, which every hero has where it is allowed.
HELPING = Ability("Help", Slot.ACTIVE, Effect.REROLL, Aim.ALLIES, 1)


class Stance(msgspec.Struct, gc=False):
    """A score before its dice are rolled."""

    dice: int
    rating: str
    value: int
    bonus: int = 0
    helps: tuple[str, ...] = ()
    # A die that shows this or less is rolled again.
    reroll: int = 0
    reroll_name: str = ""
    frozen: bool = False
    # Its first die is rolled twice, whatever it shows.
    helped: bool = False


def rating_of(fighter: Fighter, rating: str) -> int:
    return fighter.pace if rating == "speed" else getattr(fighter.ratings, rating, 0)


def stance(
    battle: BattleState, fighter: Fighter, rating: str, dice: int, amount: int = 0, defending: bool = False
) -> Stance:
    # As rating_of, without the call: this is the hottest line of a forecast.
    value = fighter.pace if rating == "speed" else getattr(fighter.ratings, rating, 0)
    if fighter.frozen:
        return (
            Stance(0, rating, value, frozen=True) if fighter.keeps_rating else Stance(0, "", 0, frozen=True)
        )
    found = Stance(dice, rating, value)
    # An ability with no target rating is one that stands in for defense.
    wanted = (rating, "") if defending and rating == "defense" else (rating,)
    for trait in fighter.traits:
        if trait.target_rating in wanted and (fighter.bloodied or trait.slot is not _BLOODIED):
            _influence(found, fighter, trait, trait.amount)
    for boon in fighter.boons:
        if boon.ability.target_rating in wanted:
            _influence(found, fighter, boon.ability, boon.amount)
    for index in battle.auras:
        ally = battle.fighters[index]
        if ally.hero is fighter.hero and ally is not fighter and ally.health and not ally.withdrawn:
            for trait in ally.traits:
                shared = trait.aim is _PARTY and trait.target_rating == rating
                if shared and (ally.bloodied or trait.slot is not _BLOODIED):
                    _influence(found, fighter, trait, trait.amount)
    # A penalty cannot take a rating below 0.
    if found.bonus < -found.value:
        found.bonus = -found.value
    found.bonus += amount
    return found


def _influence(found: Stance, fighter: Fighter, ability: Ability, amount: int) -> None:
    effect = ability.effect
    if effect is _BONUS:
        found.bonus += amount
        found.helps += (ability.name,)
    elif effect is _REROLL:
        if amount > found.reroll:
            found.reroll, found.reroll_name = amount, ability.name
    elif effect is _DEFEND_WITH and found.rating:
        value = rating_of(fighter, ability.rating)
        if value > found.value:
            found.rating, found.value = ability.rating, value
            found.helps += (ability.name,)


class Die(str):
    """What a die is rolled for, in words, as `Dice.roll` is told it. `key` is what identifies it."""

    # Which of its owner's dice in this move it is, from 1, and whether it is that die's second roll.
    key: tuple[int, bool]


@lru_cache(maxsize=1024)
def _die(purpose: str, number: int = 1, count: int = 1, again_for: str | None = None) -> Die:
    words = purpose if count == 1 else f"{purpose}, die {number} of {count}"
    die = Die(words if again_for is None else f"{words}, rolled again for {again_for}")
    die.key = (number, again_for is not None)
    return die


def roll(ready: Stance, dice: Dice, owner: int, purpose: str) -> Score:
    count = ready.dice
    if count == 1 and not ready.reroll and not ready.helped:
        face = dice.roll(D20, owner, _die(purpose))
        return Score(
            face + ready.value + ready.bonus, (face,), ready.rating, ready.value, ready.bonus, (), ready.helps
        )
    faces: tuple[int, ...] = ()
    rerolls: tuple[tuple[int, int], ...] = ()
    total = ready.value + ready.bonus
    helps = ready.helps
    for number in range(1, count + 1):
        face = dice.roll(D20, owner, _die(purpose, number, count))
        is_helped = ready.helped and number == 1
        if is_helped or face <= ready.reroll:
            # No die is rolled more than twice, so a helped one has had its reroll.
            reason = HELPING.name if is_helped else ready.reroll_name
            again = dice.roll(D20, owner, _die(purpose, number, count, reason))
            helps += () if reason in helps[len(ready.helps) :] else (reason,)
            rerolls += ((face, again),)
            face = max(face, again)
        faces += (face,)
        total += face
    return Score(total, faces, ready.rating, ready.value, ready.bonus, rerolls, helps, ready.frozen)


@cache
def basic_attack(actions: int) -> Ability:
    """A basic attack is a nameless strike, with a die for each action put into it."""
    return Ability("", Slot.ACTIVE, Effect.STRIKE, Aim.OPPONENTS, 1, "attack", actions, "defense", 1)


def power(battle: BattleState, actor: Fighter, ability: Ability) -> Stance:
    ready = stance(battle, actor, ability.rating, ability.dice, ability.amount)
    ready.helped = actor.helped and not ability.name
    return ready


def resistance(battle: BattleState, target: Fighter, ability: Ability) -> Stance:
    return stance(battle, target, ability.target_rating, ability.target_dice, 0, True)


def boon_amount(actor: Fighter, ability: Ability) -> int:
    """How much a lasting skill changes a rating by, or the face that it rerolls."""
    if ability.effect is not _BONUS:
        return ability.amount
    size = abs(ability.amount) + rating_of(actor, ability.rating)
    return -size if ability.aim is Aim.OPPONENTS else size
