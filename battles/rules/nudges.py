"""Nudges and hints: the bends by which the site steers a battle. `battles.pacing` decides when."""

import msgspec
from msgspec.structs import replace

from battles.rules.bends import Bent, check_room_for_foes, opened, settled
from battles.rules.events import Event, Hint, Hinted, Nudged, NumberChange, who
from battles.rules.field import enter
from battles.rules.health import clear_conditions, end_bloodied, lower_health
from battles.rules.lineup import Group
from battles.rules.state import BattleState, Fighter, NudgeKind
from characters.rules.ratings import MAX_RATING
from tabletop.engine import IllegalMove

MOST_NUDGES = 4


class Nudge(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: NudgeKind
    # Those whom it happens to, by id, and what it adds to the numbers of each.
    fighters: tuple[int, ...] = ()
    attack: int = 0
    defense: int = 0
    health: int = 0
    arriving: Group | None = None


def nudge(battle: BattleState, what: Nudge, story: str = "") -> Bent:
    """Its event lists every number that it changes. It never fells anyone, and never ends the battle."""
    battle = opened(battle)
    if len(battle.nudges) >= MOST_NUDGES:
        raise IllegalMove(f"A battle has {MOST_NUDGES} nudges at most. You can still bend the rules by hand.")
    fighters = _subjects(battle, what)
    battle.nudges += (what.kind,)
    consequences: list[Event] = []
    changes = [change for fighter in fighters for change in _change(battle, fighter, what, consequences)]
    if what.kind is NudgeKind.FLEES:
        for fighter in fighters:
            fighter.withdrawn = True
            clear_conditions(fighter)
    if what.arriving:
        check_room_for_foes(battle, what.arriving.count)
        fighters = enter(battle, [what.arriving.foe] * what.arriving.count, hero=False)
    told = Nudged(what.kind, story, tuple(map(who, fighters)), tuple(changes))
    return settled(battle, [told, *consequences])


def give_hint(battle: BattleState, hint: Hint) -> Bent:
    """A hint changes nothing. It is a step so that the room sees it, and so that it is given only once."""
    return opened(battle), [Hinted(hint)]


def _subjects(battle: BattleState, what: Nudge) -> list[Fighter]:
    if what.kind is NudgeKind.HELPED_UP:
        possible = battle.fallen_heroes()
    else:
        possible = battle.side(hero=what.kind is NudgeKind.BREATH)
    fighters = [fighter for fighter in possible if fighter.id in what.fighters]
    empties_the_field = what.kind is NudgeKind.FLEES and fighters == possible
    if len(fighters) != len(what.fighters) or not (fighters or what.arriving) or empties_the_field:
        raise IllegalMove("The battle has moved on, and that nudge no longer fits it.")
    return fighters


def _change(battle: BattleState, fighter: Fighter, what: Nudge, events: list[Event]) -> list[NumberChange]:
    before, health = fighter.ratings, fighter.health
    fighter.ratings = after = replace(
        before,
        attack=min(MAX_RATING, max(0, before.attack + what.attack)),
        defense=min(MAX_RATING, max(0, before.defense + what.defense)),
    )
    if what.health:
        fighter.health = min(fighter.full_health, max(1, health + what.health))
        if fighter.health < fighter.full_health:
            lower_health(battle, fighter, fighter.health, events)
        end_bloodied([fighter], events)
    changes = [
        NumberChange(who(fighter), "attack", before.attack, after.attack),
        NumberChange(who(fighter), "defense", before.defense, after.defense),
        NumberChange(who(fighter), "health", health, fighter.health),
    ]
    return [change for change in changes if change.before != change.after]
