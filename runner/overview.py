"""The screen from which one facilitator runs every party."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string

from battles.models import Projector
from battles.play.twists import Order
from battles.screens.board import viewers_of
from battles.twists import TwistKind
from battles.twists.twisting import is_in_force
from battles.twists.words import WORDS
from runner.forms.parties import TIMER_CHOICES
from runner.hall import Standing, battles_in_hall, seconds_between_looks, standings
from runner.hall_orders import keep_moving
from runner.running import roll
from runner.seating import as_text
from tabletop.live import Feed, Update
from workshops.models import Membership, Role, Session


@dataclass(frozen=True)
class TwistButton:
    kind: TwistKind
    order: Order
    label: str


def context(workshop_id: int) -> dict[str, Any]:
    parties = standings(battles_in_hall(workshop_id))
    live = [party for party in parties if party.is_live]
    playing = [party for party in live if party.is_playing]
    session_id = next((party.battle.session_id for party in parties), None)
    return {
        "workshop_id": workshop_id,
        "parties": parties,
        "live": live,
        "playing": playing,
        "halted": [party for party in live if not party.is_playing],
        "awaits_start": bool(live) and all(party.timing.awaits_start for party in live),
        "to_close": [party for party in parties if not party.is_live and not party.battle.closed_at],
        "session_id": session_id,
        "left_out": _left_out(session_id, parties) if live and session_id else [],
        "timing": live[0].timing if live else None,
        "timer_choices": TIMER_CHOICES,
        "twists": _twist_buttons(playing),
        "shows_hall": Projector.objects.filter(workshop=workshop_id, shows_hall=True).exists(),
        "seating": as_text(party.table for party in parties),
    }


def _left_out(session_id: int, parties: Sequence[Standing]) -> list[Membership]:
    """Those who are at the session and have a hero, but have not been in any of these parties."""
    session = Session.objects.select_related("workshop").get(pk=session_id)
    unplaced = session.workshop.memberships.participants().filter(character__isnull=False)
    unplaced = unplaced.exclude(battle_places__battle__in=[party.battle for party in parties])
    if not (ids := set(unplaced.values_list("pk", flat=True))):
        return []
    # If attendance was skipped, only joining since the start shows that someone is here.
    began = min(party.battle.started_at for party in parties)
    return [each for each, is_here in roll(session) if each.pk in ids and (is_here or each.joined_at > began)]


def _twist_buttons(playing: Sequence[Standing]) -> list[TwistButton]:
    """A twist can be started if any party is without it, and ended if any has it."""
    buttons = {}
    for party in playing:
        for kind in (course.twist.kind for course in party.twisting.record.courses):
            is_on = any(c.twist.kind is kind and is_in_force(c) for c in party.twisting.record.courses)
            order, label = (Order.END, WORDS[kind].end) if is_on else (Order.START, WORDS[kind].start)
            if kind is not TwistKind.NOTE:
                buttons[kind, order] = TwistButton(kind, order, label)
    return [buttons[key] for key in sorted(buttons)]


def update(workshop_id: int) -> Update:
    found = context(workshop_id)
    return Update(
        0,
        render_to_string("runner/hall/_overview.html", found),
        viewers=viewers_of(workshop_id, role=Role.FACILITATOR),
        advance_after=seconds_between_looks(len(found["parties"])),
    )


OVERVIEW = Feed("overview", update, lambda workshop_id, _: keep_moving(workshop_id))
