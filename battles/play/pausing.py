"""Pausing a battle, and setting its turn timer. None of it is a step, so it makes no move's form stale."""

from django.utils import timezone

from battles.models import Battle
from battles.play.record import changing
from battles.play.timing import awaited, retimed
from battles.play.twist_record import now, twisted
from battles.rules import ENGINE
from battles.twists.record import Pause
from tabletop.engine import IllegalMove
from tabletop.models.log import Step
from tabletop.steps import StaleStep


def pause(battle: Battle) -> None:
    with changing(battle, None), retimed(battle) as timing:
        if timing.is_halted or battle.result:
            raise StaleStep
        timing.paused_at = now()


def resume(battle: Battle) -> None:
    """It also starts a battle that was waiting. Whoever's turn it is gets their whole time again."""
    with changing(battle, None), retimed(battle) as timing:
        if not timing.is_halted:
            raise StaleStep
        halted = Pause(timing.paused_at or battle.started_at.timestamp(), now())
        with twisted(battle) as twisting:
            if huddle := twisting.huddle:
                lost = halted.ends - max(halted.began, huddle.began)
                twisting.record.pauses[-1] = Pause(huddle.began + lost, huddle.ends + lost)
        if timing.awaits_start:
            _start_clock(battle)
        else:
            timing.pauses.append(halted)
        timing.awaits_start, timing.paused_at, timing.restarted_at = False, None, halted.ends


def _start_clock(battle: Battle) -> None:
    """The time that went on finding seats is no part of the battle."""
    battle.started_at = battle.last_move_at = timezone.now()
    Step.objects.filter(game=battle.game_id).update(created_at=battle.started_at)
    Battle.objects.filter(pk=battle.pk).update(started_at=battle.started_at)


def set_timer(battle: Battle, seconds: int) -> None:
    with changing(battle, None), retimed(battle) as timing:
        timing.turn_seconds, timing.timer_paused, timing.restarted_at = seconds, False, now()


def pause_timer(battle: Battle, paused: bool) -> None:
    """Play goes on meanwhile."""
    with changing(battle, None), retimed(battle) as timing:
        timing.timer_paused, timing.restarted_at = paused, now()


def allow(battle: Battle, membership_id: int, allowance: int) -> None:
    """Give one player longer, for the rest of the battle."""
    with changing(battle, None) as step, retimed(battle) as timing:
        state = ENGINE.load_state(step.state)
        hero = next((f for f in state.fighters if f.hero and f.ref == membership_id), None)
        if hero is None:
            raise IllegalMove("That person is not in this battle.")
        timing.allowances[hero.id] = allowance
        if hero is awaited(battle, state):
            timing.restarted_at = now()


def take_more_time(battle: Battle, player: int | None) -> None:
    """Start the timer again. `player` is the membership id of who asks, or None for a facilitator."""
    with changing(battle, None) as step, retimed(battle) as timing:
        hero = awaited(battle, ENGINE.load_state(step.state))
        if hero is None or not hero.hero or player not in (None, hero.ref):
            raise StaleStep
        timing.restarted_at, timing.ran_out = now(), None
