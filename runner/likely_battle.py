"""The battle that a session will most likely fight, which set-up starts from."""

from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils import timezone

from battles.forecast.report import USUAL_MINUTES
from battles.models.battles import Nudging
from battles.play.enlisting import free_to_fight
from characters.walk_ins import are_most_walk_ins
from runner import fits
from runner.agenda import phase_of, phases_of
from runner.forms.parties import OVERVIEW
from runner.forms.setup import SetupForm
from runner.models import Scene, SessionRun
from runner.running import roll
from workshops.models import Session, Workshop

SHORTEST_MINUTES, LONGEST_MINUTES = 20, 60
# The minutes of the battle's part that go to setting it up and reading its ending.
AROUND_A_BATTLE = 5


def likely_setup(workshop: Workshop, session: Session | None) -> dict[str, Any]:
    """Those who are here, latecomers too, or else everyone, against the session's next unfought encounter."""
    free = free_to_fight(workshop.memberships.participants())
    usual: dict[str, Any] = {
        "nudging": Nudging.OFFERED.value,
        "minutes": _minutes_for(session),
        "led_from": OVERVIEW,
    }
    if are_most_walk_ins(workshop):
        # Several parties play from their phones, and one console can take only one party's turns.
        usual["parties"] = 1
    if session is None:
        return usual | {"heroes": list(free.values_list("pk", flat=True))}
    if session.attendances.exists():
        free = free.filter(pk__in=[person.pk for person, is_here in roll(session) if is_here])
    encounters = session.topic.encounters
    encounter = encounters.filter(battles=None).first() or encounters.first()
    return usual | {
        "session": session,
        "heroes": list(free.values_list("pk", flat=True)),
        "encounter": encounter,
    }


def prepare_likely_battle(session: Session) -> None:
    """Begin to fit it, once it is known who is here."""
    if (form := SetupForm(session.workshop, as_sent(likely_setup(session.workshop, session)))).is_valid():
        fits.prepare(session.workshop_id, form.wishes())


def as_sent(initial: dict[str, Any]) -> QueryDict:
    """What the set-up form sends if nothing in it is touched."""
    return QueryDict(
        urlencode({name: getattr(value, "pk", value) or "" for name, value in initial.items()}, doseq=True)
    )


def _minutes_for(session: Session | None) -> int:
    """A battle that starts late is made shorter, so that the discussion keeps its time."""
    if session is None or not session.parts.battle:
        return USUAL_MINUTES
    phase = phase_of(Scene.BATTLE, phases_of(session.parts))
    planned = min(LONGEST_MINUTES, (phase.minutes - AROUND_A_BATTLE) // 5 * 5)
    run = SessionRun.objects.under_way().filter(session=session).first()
    if run is None:
        return planned
    left = phase.ends - (timezone.now() - run.started_at).total_seconds() / 60
    return min(planned, max(SHORTEST_MINUTES, int(left // 5) * 5))
