"""What a facilitator says to several parties at once.

Each battle is changed in a transaction of its own, so no party's move waits for the whole hall. One that is
already as it was asked to be is passed over, which makes a second click harmless.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction

from battles.models import Battle
from battles.play import bending, closing, pausing, starting, twists
from battles.play.changing_party import move_hero
from battles.play.record import changing
from battles.play.standing_in import move_on
from battles.play.timing import timing_of
from battles.play.twist_record import twisting_of
from battles.play.twists import Order
from battles.rules import BattleState, Result, bends
from battles.twists import TwistKind
from battles.twists.twisting import has_ended
from characters.heroes import Hero
from runner import seating
from runner.hall import battles_in_hall, standings
from runner.seating import Table
from tabletop.engine import IllegalMove
from tabletop.steps import StaleStep
from workshops.models import Membership


def _each(battles: Iterable[Battle], act: Callable[[Battle], object]) -> None:
    for battle in battles:
        with suppress(StaleStep, ObjectDoesNotExist):
            act(battle)


def _live(battles: Iterable[Battle]) -> list[Battle]:
    return [battle for battle in battles if not battle.result]


def resume(battles: Iterable[Battle]) -> None:
    _each(_live(battles), pausing.resume)


def pause(battles: Iterable[Battle]) -> None:
    _each(battles, pausing.pause)


def set_timer(battles: Iterable[Battle], seconds: int) -> None:
    _each(_live(battles), lambda battle: pausing.set_timer(battle, seconds))


def pause_timer(battles: Iterable[Battle], paused: bool) -> None:
    _each(_live(battles), lambda battle: pausing.pause_timer(battle, paused))


def cue(battles: Iterable[Battle], kind: TwistKind, order: Order) -> None:
    """Parties reach their twists at different times, so each is given the one of that kind that it is at."""

    def direct(battle: Battle) -> None:
        twisting = twisting_of(battle)
        courses, running = twisting.record.courses, twisting.course_of(kind)
        if timing_of(battle).is_halted or (order is Order.START) == bool(running):
            return
        places = [i for i, course in enumerate(courses) if course.twist.kind is kind]
        if places:
            index = min(places, key=lambda i: (courses[i] is not running, has_ended(courses[i])))
            # Its battle may have ended just now.
            with suppress(IllegalMove):
                twists.direct(battle, index, order)

    _each(_live(battles), direct)


def tell(battles: Iterable[Battle], story: str) -> None:
    """It is shown within each battle, so it covers none."""

    def show(battle: Battle) -> None:
        with changing(battle, None):
            battle.story = story

    _each(_live(battles), show)


def call_time(battles: Iterable[Battle]) -> None:
    def unless_over(state: BattleState) -> bends.Bent:
        # A party that has won since the list was read keeps its win.
        if state.result:
            raise StaleStep
        return bends.declare(state, Result.TIME)

    _each(_live(battles), lambda battle: bending.bend(battle, None, unless_over))


def close(battles: Iterable[Battle], closed_by: Membership) -> None:
    """Those that have a result, with the usual pay."""
    over = [battle for battle in battles if battle.result]
    _each(over, lambda battle: closing.close(battle, battle.last_step, closed_by))


def discard(battles: Iterable[Battle]) -> None:
    """Only those that have not been started."""
    waiting = [battle for battle in battles if timing_of(battle).awaits_start and not battle.closed_at]
    _each(waiting, lambda battle: starting.discard(battle, battle.last_step))


@transaction.atomic
def move(hero: Hero, source: Battle | None, target: Battle) -> None:
    """From one party to another, or from none for a latecomer. They keep the new seat next time."""
    if source:
        move_hero(hero, source, target)
    else:
        bending.add_hero(target, None, hero)
    seating.keep(target.workshop, [Table(target.party_number, target.party, [hero.membership])])


def keep_moving(workshop_id: int) -> None:
    """Foes and timers move only while a screen is watching. A screen on the whole hall watches them all."""
    for party in standings(_live(battles_in_hall(workshop_id))):
        if party.is_due:
            move_on(party.battle.pk, party.battle.revision)
