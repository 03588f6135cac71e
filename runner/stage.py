"""The facilitator's page of a session, which is live so that two of them see the same."""

from typing import Any

from battles.screens.board import viewers_of
from characters.forms import WalkInHeroForm
from characters.walk_ins import are_most_walk_ins
from discussions.changes import REST_SECONDS, RUNNER
from discussions.desk import Desk
from discussions.forms import HandsForm, SpotQuestionForm
from discussions.models import Discussion
from discussions.screens import Room
from runner import agenda, running
from runner.agenda import ScenePage
from runner.models import Scene, SessionRun
from runner.slides import slide_of
from tabletop.live import Feed, Update
from workshops.models import Role, Session, Topic


def versions_of(session: Session) -> dict[str, str]:
    """`version` never falls. `private_version` changes whenever the page would."""
    run = SessionRun.objects.filter(session=session).first()
    revision = Discussion.objects.filter(session=session).values_list("revision", flat=True).first() or 0
    moved = int((run.finished_at or run.moved_at).timestamp() * 1000) if run else 0
    started = int(run.started_at.timestamp()) if run else 0
    version = f"{moved}.{revision}"
    return {"version": version, "private_version": f"{version}.{started}.{session.topic.is_open:d}"}


def update(session_id: int) -> Update | None:
    """It carries nothing but the version. Each facilitator's page then fetches its own forms."""
    session = Session.objects.select_related("topic").filter(pk=session_id).first()
    if session is None:
        return None
    viewers = viewers_of(session.workshop_id, role=Role.FACILITATOR)
    versions = {"*": versions_of(session)["private_version"]}
    return Update(0, "", private_versions=versions, viewers=viewers, rest=REST_SECONDS)


STAGE = Feed(RUNNER.name, update)


def roll_context(session: Session, after: int = 0) -> dict[str, Any]:
    roll = running.roll(session, after)
    return {"roll": roll, "newest_listed": max((person.pk for person, _ in roll), default=after)}


def _homework_due(session: Session) -> Topic | None:
    """The topic whose paper work a room with few phones brings to this session."""
    earlier = session.workshop.topics.open().filter(position__lt=session.topic.position)
    return earlier.order_by("position").last() if are_most_walk_ins(session.workshop) else None


def stage_context(session: Session) -> dict[str, Any]:
    # Read first, so that a change in the middle of this leaves the page behind, and it fetches again.
    versions = versions_of(session)
    topic = session.topic
    run = SessionRun.objects.under_way().filter(session=session).first()
    at = agenda.within(topic, ScenePage(Scene(run.scene), run.page) if run else ScenePage(Scene.ATTENDANCE))
    battles = running.battles_of(session)
    ending = running.ending_for(battles)
    context: dict[str, Any] = versions | {
        "workshop": session.workshop,
        "session": session,
        "topic": topic,
        "run": run,
        "at": at,
        "battles": battles,
    }
    if at.scene == Scene.DISCUSSION:
        room = Room(session)
        hands = HandsForm(None, room.asking) if room.asking else None
        return context | {"room": room, "desk": Desk(room), "hands": hands, "spot": SpotQuestionForm()}
    if at.scene == Scene.ATTENDANCE:
        context |= roll_context(session) | {
            "walk_in": WalkInHeroForm(),
            "homework_due": _homework_due(session),
            "is_over": running.is_over(session),
            "ticks_saved_at": running.attendance_taken_at(session),
        }
    return context | {
        "slide": slide_of(session, *at),
        "back": agenda.before(topic, at, ending or Scene.BATTLE),
        "ending": ending,
        "onward": agenda.after(topic, at),
        "endings": agenda.ENDINGS,
    }
