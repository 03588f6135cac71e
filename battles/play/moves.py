"""Taking a turn, with the site's dice or real ones. `player` is a participant's membership id, and None
stands for a facilitator, who may act for anyone."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from django.core.exceptions import ObjectDoesNotExist

from battles import rules
from battles.models import Battle
from battles.play.dice import Pending, Roll, TableDice, key_of
from battles.play.log import Action, StandIn, Typed
from battles.play.nudging import look_later
from battles.play.plans import use_up_plan
from battles.play.record import Seen, add_step, changing
from battles.play.timing import check_not_halted, retimed, timing_of
from battles.play.twist_record import check_play_may_go_on, end_huddle_if_due, now, twisting_of
from battles.rules import ENGINE
from battles.rules.scores import D20
from battles.rules.tactics import Tactic, suggest
from tabletop.dice import RandomDice, RollNeeded
from tabletop.engine import IllegalMove, Move
from tabletop.models.log import Step
from tabletop.steps import StaleStep


def suggestion(battle: Battle, state: rules.BattleState) -> Move:
    """A sensible move for whoever is acting. It is the same on every screen until the next step."""
    return suggest(state, battle.foe_tactic, Random(f"{battle.game_id}:{battle.last_step}"))


def play(battle: Battle, seen: Seen, move: Move | None = None, player: int | None = None) -> None:
    """Make a move, or with none the suggested one. With real dice it then waits for `give_die`."""
    with changing(battle, seen) as step:
        state = ENGINE.load_state(step.state)
        if battle.pending:
            raise StaleStep
        if state.result:
            raise IllegalMove("This battle is over.")
        _check_owner(state.fighters[state.acting], player, "turn")
        check_not_halted(battle)
        check_play_may_go_on(battle, state)
        battle.story = ""
        attempt(battle, step, state, move or suggestion(battle, state))


def give_die(battle: Battle, asked: int | str, face: int | None, player: int | None = None) -> None:
    """Answer the die that was `asked` for with its face, or with None to have the site roll it."""
    with changing(battle, None) as step:
        state, pending = ENGINE.load_state(step.state), _pending(battle, asked)
        _check_owner(state.fighters[pending.owner], player, "die")
        check_not_halted(battle)
        if face is not None and not 1 <= face <= D20:
            raise IllegalMove(f"A d20 shows a whole number from 1 to {D20}.")
        roll = Roll(
            pending.owner, pending.purpose, face or RandomDice().roll(D20), face is not None, pending.key
        )
        attempt(battle, step, state, pending.move, [*pending.rolls, roll])


def choose_again(battle: Battle, asked: int | str, player: int | None = None) -> None:
    """Drop the move that is waiting for dice. A player may not once they have seen a die."""
    with changing(battle, None) as step:
        state, pending = ENGINE.load_state(step.state), _pending(battle, asked)
        _check_owner(state.fighters[state.acting], player, "turn")
        if player is not None and pending.rolls:
            raise IllegalMove("A die has been rolled, so only the facilitator can take this back.")
        battle.pending = ""


def play_foe(battle_id: int, revision: int | str) -> None:
    """The move of a foe that plays itself, or a huddle's end. Every watched board asks, and one is heard."""
    with suppress(StaleStep, ObjectDoesNotExist):
        battle = Battle.objects.get(pk=battle_id, revision=int(revision), workshop__archived=False)
        with changing(battle, None) as step:
            if timing_of(battle).is_halted:
                raise StaleStep
            if end_huddle_if_due(battle):
                return
            if not battle.foes_play_themselves or twisting_of(battle).huddle:
                raise StaleStep
            state = ENGINE.load_state(step.state)
            is_due = not (battle.pending or state.result or state.fighters[state.acting].hero)
            if battle.revision != int(revision) + 1 or not is_due:
                raise StaleStep
            battle.story = ""
            attempt(battle, step, state, suggestion(battle, state))


def set_options(
    battle: Battle,
    *,
    typed_dice: bool | None = None,
    foes_play_themselves: bool | None = None,
    tactic: Tactic | None = None,
    story_told: bool = False,
) -> None:
    """Change how the battle is run. Any die that is now the site's to roll is rolled at once."""
    with changing(battle, None) as step:
        if typed_dice is not None:
            battle.typed_dice = typed_dice
        if foes_play_themselves is not None:
            battle.foes_play_themselves = foes_play_themselves
        battle.tactic = tactic or battle.tactic
        if story_told:
            battle.story = ""
        if pending := Pending.load(battle.pending):
            attempt(battle, step, ENGINE.load_state(step.state), pending.move, pending.rolls)


def attempt(
    battle: Battle,
    step: Step,
    state: rules.BattleState,
    move: Move,
    rolls: Sequence[Roll] = (),
    stand_in: StandIn | None = None,
) -> None:
    """Add the move's step if its dice are all in. Otherwise ask for the next one."""

    def site_rolls_for(owner: int) -> bool:
        is_self_playing = battle.foes_play_themselves and not state.fighters[owner].hero
        return not battle.typed_dice or is_self_playing or stand_in is not None

    dice = TableDice(rolls, site_rolls_for)
    try:
        after, events = ENGINE.apply(state, move, dice)
    except RollNeeded as needed:
        before, key = Pending.load(battle.pending), key_of(needed.purpose)
        # The same question keeps its number, so that an answer which is half typed still counts.
        is_same = before and (before.owner, before.key) == (needed.owner, key)
        asked = before.asked if before and is_same else battle.revision
        if not is_same and timing_of(battle).turn_seconds:
            # A die adds no step, and whoever is asked for it has not had the time since the last one.
            with retimed(battle) as timing:
                timing.restarted_at = now()
        battle.pending = Pending(move, tuple(dice.used), needed.owner, str(needed.purpose), asked, key).dump()
        return
    typed = tuple(Typed(state.fighters[r.owner].name, r.purpose, r.face) for r in dice.used if r.typed)
    battle.pending = ""
    plan = use_up_plan(battle, state.acting)
    action = Action(move.kind, move.args, move.picked, typed, plan, stand_in)
    add_step(battle, step, action, after, events, [roll.face for roll in dice.used])
    look_later(battle)


def _pending(battle: Battle, asked: int | str) -> Pending:
    pending = Pending.load(battle.pending)
    if pending is None or str(pending.asked) != str(asked):
        raise StaleStep
    return pending


def _check_owner(fighter: rules.Fighter, player: int | None, what: str) -> None:
    if player is not None and not (fighter.hero and fighter.ref == player):
        raise IllegalMove(f"That is {fighter.name}’s {what}. You can act only for your own hero.")
