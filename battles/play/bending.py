"""The facilitator's hand on a running battle: bends and undo."""

from collections.abc import Callable

from battles import rules
from battles.models import Battle
from battles.models.battles import Nudging
from battles.play import twist_record
from battles.play.dice import Pending
from battles.play.enlisting import enlist
from battles.play.lineup import hero_entrants
from battles.play.log import Action, entries
from battles.play.moves import attempt
from battles.play.plans import drop_plans, give_back_plan
from battles.play.record import Seen, add_step, changing, follow
from battles.play.timing import retimed
from battles.rules import ENGINE, bends
from characters.heroes import Hero, heroes_of
from characters.models import CharacterClass
from characters.walk_ins import add_walk_in
from tabletop import steps
from tabletop.engine import IllegalMove
from tabletop.models.log import Step
from workshops.refusals import Refused

Bend = Callable[[rules.BattleState], bends.Bent]


def bend(battle: Battle, seen: Seen, *changes: Bend) -> None:
    """Apply functions of `battles.rules.bends` as one step, which one undo takes back."""
    with changing(battle, seen) as step:
        bend_held(battle, step, *changes)


def bend_held(battle: Battle, step: Step, *changes: Bend, args: tuple[int, ...] = ()) -> None:
    """`bend`, for a caller that already holds the battle. `args` are stored with the step's action."""
    state = before = ENGINE.load_state(step.state)
    events: list[rules.Event] = []
    for change in changes:
        state, more = change(state)
        events += more
    if not events:
        return
    step = add_step(battle, step, Action("bend", args), state, events)
    enlist(battle, state)
    # What was on offer answered the battle as it stood before.
    battle.offer = ""
    pending = Pending.load(battle.pending)
    if pending is None:
        return
    try:
        if (state.round, state.acting) != (before.round, before.acting):
            raise IllegalMove("That turn is over.")
        attempt(battle, step, state, pending.move, pending.rolls)
    except IllegalMove:
        # The bend has ruled out the move whose dice were being rolled.
        battle.pending = ""


def add_hero(battle: Battle, seen: Seen, hero: Hero) -> None:
    bend(battle, seen, lambda state: bends.add_hero(state, *hero_entrants([hero], battle.session)))


def add_latecomer(battle: Battle, seen: Seen, name: str, character_class: CharacterClass | None) -> None:
    """Make a walk-in's place and hero, and bring the hero in. If it cannot join, none of that is kept."""
    with changing(battle, seen) as step:
        try:
            place = add_walk_in(battle.workshop, name, character_class).membership
        except Refused as refusal:
            raise IllegalMove(str(refusal)) from None
        entrants = hero_entrants(heroes_of([place]).values(), battle.session)
        bend_held(battle, step, lambda state: bends.add_hero(state, *entrants))


def undo(battle: Battle, seen: Seen) -> None:
    with changing(battle, seen) as step:
        standing = (entry.action for entry in entries(battle) if not entry.undone)
        taken_back = next(action for action in standing if action.kind != "undo")
        restored = steps.undo(step)
        if restored is None:
            raise IllegalMove("There is nothing to undo: this is the start of the battle.")
        before, state = ENGINE.load_state(step.state), ENGINE.load_state(restored.state)
        follow(battle, restored, state)
        enlist(battle, state)
        battle.pending = battle.story = battle.offer = ""
        if taken_back.plan:
            give_back_plan(battle, state.acting, taken_back.plan)
        twist_record.go_back(battle, step.undo_to or 0)
        _forget(battle, {fighter.id for fighter in before.fighters[len(state.fighters) :]})
        # Otherwise a player whose time had run out would get only seconds for the turn that is given back.
        with retimed(battle) as timing:
            timing.ran_out = None
        # Otherwise the site would soon make the same nudge again.
        if battle.nudging == Nudging.AUTOMATIC and state.nudges != before.nudges:
            battle.nudging = Nudging.OFFERED
        # Otherwise the foe would at once play the move again.
        if not state.fighters[state.acting].hero:
            battle.foes_play_themselves = False


def _forget(battle: Battle, gone: set[int]) -> None:
    """These fighters' arrival is undone. Whoever joins next gets one of their ids, but nothing of theirs."""
    drop_plans(battle, gone)
    with retimed(battle) as timing:
        timing.allowances = {hero: times for hero, times in timing.allowances.items() if hero not in gone}
    with twist_record.twisted(battle) as twisting:
        twisting.forget(gone)
