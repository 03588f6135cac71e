"""Playing a move: basic attacks, Help, and each effect that an active skill can have."""

from battles.rules.choices import ACTION_KINDS, choices
from battles.rules.events import (
    Blow,
    Changed,
    Chill,
    Chilled,
    Event,
    Healed,
    Helped,
    Score,
    Struck,
    Used,
    who,
)
from battles.rules.field import survey
from battles.rules.health import end_bloodied, lower_health, mend
from battles.rules.scores import HELPING, boon_amount, power, roll, stance
from battles.rules.state import BattleState, Boon, Fighter
from battles.rules.turns import carry_on, end_turn
from characters.rules.abilities import Ability, Aim, Effect
from tabletop.dice import Dice
from tabletop.engine import IllegalMove, Move, check_move

LEAST_DAMAGE = 1
_OPPONENTS = Aim.OPPONENTS


def apply(battle: BattleState, move: Move, dice: Dice) -> tuple[BattleState, list[Event]]:
    if battle.result:
        raise IllegalMove("This battle is over.")
    check_move(choices(battle), move)
    battle = battle.copy()
    return battle, play(battle, move, dice)


def play(battle: BattleState, move: Move, dice: Dice) -> list[Event]:
    """Play a move that is known to be legal, changing the battle in place."""
    actor = battle.fighters[battle.acting]
    kind = ACTION_KINDS[move.kind]
    aimed = kind.aim(battle, move)
    if aimed is None:
        events: list[Event] = [Changed(who(actor), "passed")]
        end_turn(battle, events)
        return events

    events = []
    ability, targets = aimed
    battle.has_acted, battle.present = True, len(battle.fighters)
    battle.exchanges += 1
    kind.spend(battle, move)
    if ability.aim is _OPPONENTS:
        _aim_at(battle, targets)
    if ability is HELPING:
        targets[0].helped = True
        events.append(Helped(who(actor), ability.name, who(targets[0])))
    else:
        _EFFECTS.get(ability.effect, _bestow)(battle, actor, ability, targets, dice, events)
    for target in targets:
        if not target.health or target.hidden:
            survey(battle, events)
            break
    carry_on(battle, events)
    return events


def _aim_at(battle: BattleState, targets: list[Fighter]) -> None:
    if battle.drawn_to is None and (targets[0].draws or targets[0].taunting):
        battle.drawn_to = targets[0].id
    for target in targets:
        target.times_targeted += 1


def _resist(battle: BattleState, target: Fighter, ability: Ability, dice: Dice) -> Score:
    rating = ability.target_rating
    purpose = "defense" if rating == "defense" else f"defense against {ability.name}"
    return roll(stance(battle, target, rating, ability.target_dice, 0, True), dice, target.id, purpose)


def _strike(
    battle: BattleState,
    actor: Fighter,
    ability: Ability,
    targets: list[Fighter],
    dice: Dice,
    events: list[Event],
) -> None:
    score = roll(power(battle, actor, ability), dice, actor.id, ability.name or "attack")
    if not ability.name:
        actor.helped = False
    blows: tuple[Blow, ...] = ()
    for target in targets:
        defense = _resist(battle, target, ability, dice)
        damage = score.total - defense.total if score.total > defense.total else LEAST_DAMAGE
        blows += (
            Blow(who(target), defense, damage, target.health - damage if target.health > damage else 0),
        )
    events.append(Struck(who(actor), ability.name, score, blows))
    for blow in blows:
        lower_health(battle, battle.fighters[blow.target.id], blow.health, events)


def _heal(
    battle: BattleState,
    actor: Fighter,
    ability: Ability,
    targets: list[Fighter],
    dice: Dice,
    events: list[Event],
) -> None:
    score = roll(power(battle, actor, ability), dice, actor.id, ability.name)
    mends = tuple([mend(target, score.total) for target in targets])
    events.append(Healed(who(actor), ability.name, score, mends))
    end_bloodied(targets, events)


def _freeze(
    battle: BattleState,
    actor: Fighter,
    ability: Ability,
    targets: list[Fighter],
    dice: Dice,
    events: list[Event],
) -> None:
    score = roll(power(battle, actor, ability), dice, actor.id, ability.name)
    chills = []
    for target in targets:
        defense = _resist(battle, target, ability, dice)
        chills.append(Chill(who(target), defense, score.total > defense.total))
        if chills[-1].frozen:
            target.frozen, target.keeps_rating = ability.duration, ability.keeps_rating
    events.append(Chilled(who(actor), ability.name, score, tuple(chills)))


def _bestow(
    battle: BattleState,
    actor: Fighter,
    ability: Ability,
    targets: list[Fighter],
    dice: Dice,
    events: list[Event],
) -> None:
    amount = boon_amount(actor, ability)
    events.append(Used(who(actor), ability.name, ability, tuple(map(who, targets)), amount))
    for target in targets:
        turns = battle.own_turns(target, ability.duration)
        if ability.effect is Effect.HIDE:
            target.hidden = max(target.hidden, turns)
        elif ability.effect is Effect.DRAW:
            target.taunting = max(target.taunting, turns)
        elif ability.effect is not Effect.MANUAL:
            # Using a skill again renews it rather than doubling it.
            others = [boon for boon in target.boons if boon.ability != ability]
            target.boons = (*others, Boon(ability, amount, turns))


_EFFECTS = {Effect.STRIKE: _strike, Effect.HEAL: _heal, Effect.FREEZE: _freeze}
