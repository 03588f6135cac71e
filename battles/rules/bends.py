"""The facilitator's bends. Each leaves the battle it is given unchanged, and is logged as an event."""

from typing import Literal, get_args

from battles.rules.events import (
    ConditionSet,
    Declared,
    Event,
    FighterBent,
    GotUp,
    NumberSet,
    PartyBent,
    RatingsSet,
    who,
)
from battles.rules.field import enter, enter_wave, grant, survey
from battles.rules.health import clear_conditions, end_bloodied, lower_health
from battles.rules.lineup import MAX_FOES, MAX_HEROES, Entrant
from battles.rules.state import BattleState, Fighter, Result
from battles.rules.turns import carry_on, end_turn
from characters.rules.ratings import MAX_HEALTH, MAX_RATING, Ratings
from tabletop.engine import IllegalMove

MAX_USES = 99
Condition = Literal["frozen", "hidden", "taunting"]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
Bent = tuple[BattleState, list[Event]]


def set_health(battle: BattleState, fighter_id: int, health: int) -> Bent:
    """0 fells, more than 0 revives, and full health is the fighter's own or this, whichever is more."""
    battle, fighter = _open_on(battle, fighter_id)
    _check_range("Health", health, 0, MAX_HEALTH)
    events: list[Event] = [NumberSet(who(fighter), "health", fighter.health, health)]
    own = fighter.own_full_health or fighter.full_health
    fighter.full_health, fighter.own_full_health = max(own, health), own if health > own else None
    if health == fighter.full_health:
        fighter.health = health
        fighter.bloodied = False
    elif health != fighter.health:
        lower_health(battle, fighter, health, events)
        end_bloodied([fighter], events)
    return settled(battle, events)


def get_up(battle: BattleState, fighter_id: int) -> Bent:
    """A second chance: once in a battle, a fallen hero gets up with half their health.

    The last to fall may too, though that had seemed to be the end.
    """
    if battle.result is Result.LOST and not battle.side(True):
        battle = battle.copy()
        battle.result = None
    battle, fighter = _open_on(battle, fighter_id)
    if not fighter.hero or fighter.health:
        raise IllegalMove(f"Only a fallen hero can get up, and {fighter.name} is not one.")
    if fighter.got_up:
        raise IllegalMove(f"{fighter.name} has already got up once in this battle.")
    fighter.got_up = True
    events: list[Event] = [GotUp(who(fighter), fighter.half_health)]
    lower_health(battle, fighter, fighter.half_health, events)
    return settled(battle, events)


def set_ratings(battle: BattleState, fighter_id: int, ratings: Ratings) -> Bent:
    """Health, uses and skills stay as they are, and a new speed counts from the next round."""
    battle, fighter = _open_on(battle, fighter_id)
    for value in ratings.as_tuple():
        _check_range("A rating", value, 0, MAX_RATING)
    events: list[Event] = [RatingsSet(who(fighter), fighter.ratings, ratings)]
    fighter.ratings = ratings
    return battle, events


def set_uses(battle: BattleState, fighter_id: int, uses: int) -> Bent:
    battle, fighter = _open_on(battle, fighter_id)
    _check_range("Uses", uses, 0, MAX_USES)
    events: list[Event] = [NumberSet(who(fighter), "uses", fighter.uses, uses)]
    fighter.uses = uses
    return settled(battle, events)


def set_condition(battle: BattleState, fighter_id: int, condition: Condition, on: bool) -> Bent:
    """A condition that is put on lasts until the fighter's next turn has ended."""
    battle, fighter = _open_on(battle, fighter_id)
    if condition not in CONDITIONS:
        raise IllegalMove(f"The conditions are {', '.join(CONDITIONS)}. Bloodied follows health.")
    if not fighter.health:
        raise IllegalMove(f"{fighter.name} is unconscious. Give them some health first.")
    setattr(fighter, condition, battle.own_turns(fighter, 1) if on else 0)
    if condition == "frozen":
        fighter.keeps_rating = False
    elif condition == "taunting" and not on:
        fighter.draws = 0
    return settled(battle, [ConditionSet(who(fighter), condition, on)])


def clear_effects(battle: BattleState, fighter_id: int) -> Bent:
    """Lift every condition, bonus and penalty."""
    battle, fighter = _open_on(battle, fighter_id)
    clear_conditions(fighter)
    return settled(battle, [FighterBent(who(fighter), "cleared")])


def add_foes(battle: BattleState, foe: Entrant, count: int = 1) -> Bent:
    battle = opened(battle)
    check_room_for_foes(battle, count)
    added = enter(battle, [foe] * count, hero=False)
    return settled(battle, [FighterBent(who(fighter), "added") for fighter in added])


def add_hero(battle: BattleState, hero: Entrant) -> Bent:
    """A hero who was withdrawn comes back as they left, to the same place in the order."""
    battle = opened(battle)
    heroes = [fighter for fighter in battle.fighters if fighter.hero]
    fighter = next((f for f in heroes if hero.ref is not None and f.ref == hero.ref), None)
    if fighter is None:
        if len(heroes) >= MAX_HEROES:
            raise IllegalMove(f"A battle holds {MAX_HEROES} heroes at most.")
        [fighter] = enter(battle, [hero], hero=True)
    elif not fighter.withdrawn:
        raise IllegalMove(f"{fighter.name} is already in this battle.")
    fighter.withdrawn = False
    return settled(battle, [FighterBent(who(fighter), "added")])


def withdraw(battle: BattleState, fighter_id: int) -> Bent:
    battle, fighter = _open_on(battle, fighter_id)
    if fighter.hero and battle.side(True) == [fighter]:
        raise IllegalMove(f"{fighter.name} is the last hero standing. Call time or declare a result instead.")
    fighter.withdrawn = True
    clear_conditions(fighter)
    return settled(battle, [FighterBent(who(fighter), "withdrawn")])


def skip_turn(battle: BattleState) -> Bent:
    battle = opened(battle)
    events: list[Event] = [FighterBent(who(battle.fighters[battle.acting]), "skipped")]
    end_turn(battle, events)
    return battle, events


def unlock_skills(battle: BattleState) -> Bent:
    """For every hero in this battle, and any who join it."""
    battle = opened(battle)
    if not any(fighter.locked for fighter in battle.fighters):
        raise IllegalMove("Every hero already has all their skills.")
    battle.skills_unlocked = True
    for fighter in battle.fighters:
        grant(battle, fighter, fighter.locked)
        fighter.locked = ()
    return settled(battle, [PartyBent("unlocked")])


def grant_rest(battle: BattleState) -> Bent:
    """Restores the heroes' uses. It also works once the battle is over, for the day's next one."""
    battle = battle.copy()
    for fighter in battle.fighters:
        if fighter.hero:
            fighter.uses = max(fighter.uses, fighter.full_uses)
    return battle, [PartyBent("rested")]


def call_wave(battle: BattleState, index: int) -> Bent:
    battle = _open_on_wave(battle, index)
    events: list[Event] = [PartyBent("wave_called")]
    enter_wave(battle, index, "called", events)
    return settled(battle, events)


def cancel_wave(battle: BattleState, index: int) -> Bent:
    battle = _open_on_wave(battle, index)
    battle.waiting = tuple(other for other in battle.waiting if other != index)
    return battle, [PartyBent("wave_cancelled")]


def declare(battle: BattleState, result: Result) -> Bent:
    """Call time (`Result.TIME`) or declare a win or a loss. It can overrule a battle that is over."""
    battle = battle.copy()
    battle.result = result
    return battle, [Declared(result)]


def check_room_for_foes(battle: BattleState, count: int) -> None:
    used = sum(not f.hero for f in battle.fighters) + sum(wave.size for _, wave in battle.waiting_waves())
    _check_range("The number of foes", count, 1, MAX_FOES)
    if used + count > MAX_FOES:
        raise IllegalMove(f"A battle holds {MAX_FOES} foes at most, and this one has had {used}.")


def opened(battle: BattleState) -> BattleState:
    """A copy for a bend to change."""
    if battle.result:
        raise IllegalMove("This battle is over. Undo its last step to carry on.")
    return battle.copy()


def _open_on(battle: BattleState, fighter_id: int) -> tuple[BattleState, Fighter]:
    battle = opened(battle)
    if not 0 <= fighter_id < len(battle.fighters) or battle.fighters[fighter_id].withdrawn:
        raise IllegalMove("That fighter is not in this battle.")
    return battle, battle.fighters[fighter_id]


def _open_on_wave(battle: BattleState, index: int) -> BattleState:
    if index not in battle.waiting:
        raise IllegalMove("That wave has already entered or been cancelled.")
    return opened(battle)


def _check_range(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise IllegalMove(f"{what} must be from {least} to {most}, not {value}.")


def settled(battle: BattleState, events: list[Event]) -> Bent:
    """Whatever follows from a bend: a wave, the end of a turn, or the end of the battle."""
    survey(battle, events)
    carry_on(battle, events)
    return battle, events
