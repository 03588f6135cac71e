"""The battle that a session will most likely fight, which set-up starts from."""

from typing import Any

from django.http import QueryDict
from django.utils import timezone

from battles.forecast.report import USUAL_MINUTES
from battles.models import BattleHero
from battles.models.battles import Nudging
from runner import fits
from runner.agenda import phase_of
from runner.forms.setup import SetupForm
from runner.models import Scene, SessionRun
from runner.running import roll
from workshops.models import Session, Workshop

SHORTEST_MINUTES = 20


def likely_setup(workshop: Workshop, session: Session | None) -> dict[str, Any]:
    """Those who are here, latecomers too, or else everyone, against the session's next unfought encounter."""
    fighting = BattleHero.objects.fighting().values("membership")
    free = workshop.memberships.participants().exclude(pk__in=fighting)
    usual: dict[str, Any] = {"nudging": Nudging.OFFERED.value, "minutes": _minutes_for(session)}
    if session is None:
        return usual | {"heroes": list(free.values_list("pk", flat=True))}
    if session.attendances.exists():
        free = free.filter(pk__in=[person.pk for person, is_here in roll(session) if is_here])
    encounters = session.topic.encounters
    encounter = encounters.filter(battles=None).first() or encounters.first()
    return usual | {
        "session": session.pk,
        "heroes": list(free.values_list("pk", flat=True)),
        "encounter": encounter.pk if encounter else "",
    }


def prepare_likely_battle(session: Session) -> None:
    """Begin to fit it, once it is known who is here."""
    data = QueryDict(mutable=True)
    for name, value in likely_setup(session.workshop, session).items():
        data.setlist(name, [str(each) for each in (value if isinstance(value, list) else [value])])
    if (form := SetupForm(session.workshop, data)).is_valid():
        fits.prepare(session.workshop_id, form.wishes())


def _minutes_for(session: Session | None) -> int:
    """A battle that starts late is made shorter, so that the discussion keeps its time."""
    run = SessionRun.objects.under_way().filter(session=session).first()
    if run is None:
        return USUAL_MINUTES
    left = phase_of(Scene.BATTLE).ends - (timezone.now() - run.started_at).total_seconds() / 60
    return min(USUAL_MINUTES, max(SHORTEST_MINUTES, int(left // 5) * 5))
