"""The site's move for a player who is not there: their plan if they left one, or else a sensible move."""

from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist

from battles.models import Battle
from battles.play.dice import Pending
from battles.play.log import StandIn
from battles.play.moves import attempt, play_foe, suggestion
from battles.play.plans import planned_move
from battles.play.record import Seen, changing
from battles.play.timing import awaited, check_not_halted, retimed, time_runs_out
from battles.play.twist_record import check_play_may_go_on, now, twisted
from battles.rules import ENGINE, BattleState
from battles.twists.record import Answer
from tabletop.engine import IllegalMove
from tabletop.models.log import Step
from tabletop.steps import StaleStep


def move_on(battle_id: int, revision: int | str) -> None:
    """Whatever is due by itself: a huddle's end, a foe's move, or the move of a player who is out of time."""
    play_foe(battle_id, revision)
    with suppress(StaleStep, ObjectDoesNotExist):
        timed = Battle.objects.exclude(timing="").filter(workshop__archived=False)
        battle = timed.get(pk=battle_id, revision=int(revision))
        with changing(battle, None) as step:
            state = ENGINE.load_state(step.state)
            runs_out = time_runs_out(battle, state)
            if runs_out is None or now() < runs_out:
                raise StaleStep
            _stand_in(battle, step, state, timed_out=True)


def play_for(battle: Battle, seen: Seen) -> None:
    """The facilitator will not wait any longer."""
    with changing(battle, seen) as step:
        check_not_halted(battle)
        _stand_in(battle, step, ENGINE.load_state(step.state), timed_out=False)


def _stand_in(battle: Battle, step: Step, state: BattleState, timed_out: bool) -> None:
    hero = awaited(battle, state)
    if hero is None or not hero.hero:
        raise IllegalMove("The battle is not waiting for any player.")
    # A missed die in someone else's turn does not shorten their own.
    if timed_out and hero.id == state.acting:
        with retimed(battle) as timing:
            timing.ran_out = state.round, hero.id
    battle.story = ""
    if pending := Pending.load(battle.pending):
        attempt(battle, step, state, pending.move, pending.rolls, StandIn(hero.name, "die", timed_out))
        return
    with twisted(battle) as twisting:
        if question := twisting.question(state):
            passed = Answer(battle.last_step, state.round, hero.id, question.answer, False)
            twisting.record.answers.append(passed)
    check_play_may_go_on(battle, state)
    plan = planned_move(battle, state, hero.id)
    stand_in = StandIn(hero.name, "plan" if plan else "move", timed_out)
    attempt(battle, step, state, plan or suggestion(battle, state), stand_in=stand_in)
