"""Pacing a live battle. The site looks at it after each move, on a thread that no move waits for."""

from contextlib import suppress
from functools import partial

import msgspec
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction

from battles import pacing
from battles.models import Battle
from battles.models.battles import Nudging
from battles.pacing import Offer, OfferKind, OfferWords, Plan
from battles.play.log import Action, standing_events
from battles.play.pace import clock_of
from battles.play.record import add_step, changing
from battles.play.twist_record import twisting_of
from battles.rules import ENGINE, BattleState
from battles.twists import TwistKind
from tabletop import steps
from tabletop.engine import IllegalMove
from tabletop.live.lanes import Lane
from tabletop.models.log import Step
from tabletop.steps import StaleStep

LOOKOUT = Lane("lookout", threads=1)
# An offer stays as it is for this many exchanges, so that it does not change while it is being read out.
OFFER_LASTS = 4


class Offered(msgspec.Struct, frozen=True):
    offer: Offer
    # The battle's revision and exchanges when it was made. An answer carries the first, so it is taken once.
    number: int
    exchanges: int


def plan_of(battle: Battle) -> Plan | None:
    return msgspec.json.decode(battle.plan, type=Plan) if battle.plan else None


def on_offer(battle: Battle, state: BattleState) -> tuple[Offered, OfferWords] | None:
    """None also when the battle has moved on so that the offer no longer fits it."""
    if not battle.offer or state.result:
        return None
    offered = msgspec.json.decode(battle.offer, type=Offered)
    try:
        return offered, _words(battle, state, offered.offer)
    except IllegalMove:
        return None


def look_later(battle: Battle) -> None:
    if battle.plan:
        transaction.on_commit(partial(LOOKOUT.start, look_at, battle.pk))


def look_at(battle_id: int) -> None:
    """Nudge the battle if that is automatic, and otherwise bring the console's offer up to date."""
    # If it moves on meanwhile, that move asks for a look of its own.
    with suppress(StaleStep, ObjectDoesNotExist):
        battle = Battle.objects.running().get(pk=battle_id, result="")
        seen, mode = battle.last_step, battle.nudging
        state = ENGINE.load_state(steps.latest(battle.game_id).state)
        current, plan = on_offer(battle, state), plan_of(battle)
        is_fresh = current and state.exchanges - current[0].exchanges < OFFER_LASTS
        if plan is None or (is_fresh and mode == Nudging.OFFERED):
            return
        if battle.twists:
            # Pacing must not count on second chances that have been switched off, or have yet to start.
            state.second_chances = twisting_of(battle).has(TwistKind.SECOND_CHANCE)
        facts = plan, state, pacing.history_of(state, standing_events(battle)), clock_of(battle, plan)
        automatic = pacing.automatic_offer(*facts) if mode == Nudging.AUTOMATIC else None
        declined = {OfferKind(kind): at for kind, at in battle.declined.items()}
        offer = automatic or pacing.advise(
            *facts, declined, nudging=mode == Nudging.OFFERED, automatic=mode == Nudging.AUTOMATIC
        )
        if offer is None and not battle.offer:
            return
        with changing(battle, seen) as step:
            # A nudge's line would take the place of a wave's story or the mid-battle one, each told once.
            is_busy = battle.pending or battle.story
            if battle.nudging != mode or (automatic and is_busy):
                raise StaleStep
            if automatic:
                _take(battle, step, state, automatic)
            else:
                battle.offer = _dumped(Offered(offer, battle.revision, state.exchanges)) if offer else ""


def answer_offer(battle: Battle, number: int | str, accepted: bool) -> None:
    """It needs no step, since the players go on moving while the facilitator reads."""
    with changing(battle, None) as step:
        state = ENGINE.load_state(step.state)
        current = on_offer(battle, state)
        if current is None or str(current[0].number) != str(number):
            raise StaleStep
        offer = current[0].offer
        if not accepted:
            battle.offer, battle.declined = "", battle.declined | {offer.kind: state.exchanges}
        elif battle.pending:
            raise IllegalMove("Dice are being rolled. Finish that move first.")
        else:
            _take(battle, step, state, offer)


def set_nudging(battle: Battle, mode: Nudging) -> None:
    with changing(battle, None):
        if not battle.plan:
            raise IllegalMove("This battle was started without a plan, so it cannot be nudged.")
        battle.nudging, battle.offer = mode, ""
        look_later(battle)


def _take(battle: Battle, step: Step, state: BattleState, offer: Offer) -> None:
    battle.offer = ""
    add_step(battle, step, Action("bend"), *pacing.accept(state, offer, _words(battle, state, offer).story))


def _words(battle: Battle, state: BattleState, offer: Offer) -> OfferWords:
    return pacing.offer_words(state, offer, battle.encounter.nudge_lines if battle.encounter else None)


def _dumped(offered: Offered) -> str:
    return msgspec.json.encode(offered).decode()
