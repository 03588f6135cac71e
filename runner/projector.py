"""The big screen: a slide, the battle, its result, or who has arrived. Nothing on it is private."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from battles.models import Battle, Projector
from battles.play import channels
from battles.play.standing_in import move_on
from battles.rules import Fighter
from battles.screens.arena import arena_context, spoils_context
from battles.screens.board import board_of, public_name
from battles.screens.recap import FRESH
from characters.heroes import heroes_of
from discussions.changes import REST_SECONDS
from discussions.screens import Room
from queries.prepared import Prepared
from runner.hall import battles_in_hall, seconds_between_looks
from runner.hall_orders import keep_moving
from runner.hall_wall import WALL, wall_context
from runner.models import Scene, SessionRun
from runner.party_scenes import scene_over
from runner.slides import slide_of
from tabletop.live import Feed, Update
from workshops.models import Workshop

# Joining a workshop knows nothing of battles, so the lobby looks again this often.
LOBBY_SECONDS = 2
MOST_ARRIVALS = 40
ARENA = "battles/_arena.html"
DISCUSSION = "discussions/_room.html"
_PROJECTOR = Prepared(lambda pk: Projector.objects.select_related("workshop").filter(pk=pk))
_LAST_BATTLE = Prepared(lambda projector: Battle.objects.filter(projector=projector)[:1])


def invitation_version(workshop: Workshop) -> str:
    return workshop.code if workshop.joining_open and not workshop.archived else "closed"


def drawn(projector: Projector) -> Update:
    battle = _LAST_BATTLE.first(projector.pk)
    version = f"{projector.revision}.{battle.revision if battle else 0}"
    template, context, delay = _scene(projector, battle)
    context |= {"projector": projector, "version": version, "scene": template}
    html = render_to_string("runner/_projector.html", context)
    private = {"*": invitation_version(projector.workshop)}
    viewers = set() if projector.is_void else {projector.token}
    rest = REST_SECONDS if template == DISCUSSION else 0
    return Update(version, html, private_versions=private, viewers=viewers, advance_after=delay, rest=rest)


def update(projector_id: int) -> Update | None:
    projector = _PROJECTOR.first(projector_id)
    return drawn(projector) if projector else None


def advance(projector_id: int, version: str) -> None:
    """Play a foe's turn if the battle is on show. The lobby needs only the redraw that follows."""
    projector = _PROJECTOR.first(projector_id)
    if projector and _hall_on(projector):
        keep_moving(projector.workshop_id)
        return
    if projector is None or not (battle := projector.battles.running().first()):
        return
    if version == f"{projector.revision}.{battle.revision}" and _scene(projector, battle)[0] == ARENA:
        move_on(battle.pk, battle.revision)


PROJECTOR = Feed(channels.PROJECTOR.name, update, advance)


def _scene(projector: Projector, battle: Battle | None) -> tuple[str, dict[str, Any], float | None]:
    run, hall = SessionRun.objects.current(projector.workshop), _hall_on(projector)
    scene = scene_over(run, hall or ([battle] if battle else []))
    if run and scene == Scene.DISCUSSION:
        return DISCUSSION, {"room": Room(run.session), "topic": run.session.topic}, None
    if run and (slide := slide_of(run.session, scene, run.page)):
        return "runner/_slide.html", {"slide": slide, "topic": run.session.topic}, None
    if hall and scene != Scene.ATTENDANCE:
        return WALL, wall_context(hall), seconds_between_looks(len(hall))
    since = max(timezone.now() - FRESH, run.started_at) if run else timezone.now() - FRESH
    is_past = battle is None or battle.result_put_away or (battle.closed_at and battle.closed_at < since)
    if battle is None or is_past or scene == Scene.ATTENDANCE:
        return "runner/_lobby.html", _lobby(projector, run), LOBBY_SECONDS
    board = board_of(battle)
    if any(fighter.has_portrait for fighter in board.state.fighters):
        board = board.with_art(_fighter_art(projector))
    # The run's topic is already to hand, and each action is one query the quicker for it.
    topic = run.session.topic if run and run.session_id == battle.session_id else battle.topic
    if battle.closed_at:
        return "battles/_spoils.html", spoils_context(board) | {"topic": topic}, None
    return ARENA, arena_context(board) | {"topic": topic}, board.foe_delay


def _hall_on(projector: Projector) -> list[Battle]:
    """The parties that it shows together, if it does."""
    battles = battles_in_hall(projector.workshop_id) if projector.shows_hall else []
    return battles if len(battles) > 1 else []


def _lobby(projector: Projector, run: SessionRun | None) -> dict[str, Any]:
    members = projector.workshop.memberships.participants().exclude(user=None, character=None)
    if run and (present := list(run.session.attendances.values_list("membership", flat=True))):
        members = members.filter(Q(pk__in=present) | Q(joined_at__gte=run.started_at))
    newest = list(members.order_by("-joined_at", "-id")[:MOST_ARRIVALS])[::-1]
    heroes = heroes_of(newest)
    arrivals = [
        {
            "id": member.pk,
            "name": public_name(member.name),
            "hero": (hero := heroes.get(member.pk)),
            "art": hero
            and (_portrait(projector, member.pk) if hero.character.shows_portrait else hero.art_url),
        }
        for member in newest
    ]
    session = run.session if run else None
    return {
        "arrivals": arrivals,
        "count": members.count(),
        "session": session,
        "topic": session and session.topic,
    }


def _fighter_art(projector: Projector) -> Callable[[Fighter], str]:
    return lambda f: _portrait(projector, f.ref) if f.has_portrait and f.ref else f.art


def _portrait(projector: Projector, membership_id: int) -> str:
    """A portrait's own address needs a sign-in, so the projector fetches it under its link."""
    return reverse("projector_portrait", args=[projector.token, membership_id])
