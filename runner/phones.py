"""The page that a participant keeps open: the session, which all phones share, and their own part of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from battles.models import Battle, BattleHero
from battles.play import channels
from battles.screens.board import viewers_of
from battles.screens.recap import FRESH
from discussions.changes import REST_SECONDS
from discussions.screens import Room, phone_version
from runner.models import Scene, SessionRun
from runner.slides import slide_of
from tabletop.live import Feed, Update


@dataclass(frozen=True)
class OwnBattle:
    """The battle that someone is in, or has just fought."""

    battle_id: int
    is_closed: bool


@dataclass(frozen=True)
class Moment:
    """Where a workshop's room has got to."""

    workshop_id: int
    run: SessionRun | None
    scene: Scene | None

    @property
    def is_after_the_story(self) -> bool:
        return self.scene in (Scene.DISCUSSION, Scene.WRAP_UP)

    @property
    def is_discussing(self) -> bool:
        return self.scene == Scene.DISCUSSION

    def own_battles(self, **only: object) -> dict[int, OwnBattle]:
        """By membership id. A battle that is still open outranks one that is closed."""
        rows = self._fought().filter(**only).order_by("-withdrawn", "battle")
        found = rows.values_list("membership", "battle", "battle__closed_at")
        return {
            member: OwnBattle(battle, bool(closed_at))
            for member, battle, closed_at in sorted(found, key=lambda row: row[2] is None)
        }

    def own_version(self, battle: OwnBattle | None) -> str:
        """Changes whenever this person's own part would, so that a turned page makes no phone fetch."""
        numbers = (battle.battle_id, battle.is_closed) if battle else ()
        own = ".".join(str(int(number)) for number in (self.is_after_the_story, *numbers))
        return f"{own}:{self._discussion_version}" if self.is_discussing else own

    @cached_property
    def _discussion_version(self) -> str:
        return phone_version(self.run.session) if self.run else ""

    def _fought(self) -> QuerySet[BattleHero]:
        since = timezone.now() - FRESH
        is_open = Q(battle__closed_at=None, withdrawn=False)
        if self.is_after_the_story:
            # A facilitator who has not closed the battle has still moved on from its result.
            is_open &= Q(battle__result="")
        is_fresh = Q(battle__closed_at__gt=max(since, self.run.started_at) if self.run else since)
        return BattleHero.objects.filter(is_open | is_fresh, battle__workshop=self.workshop_id)


def moment_of(workshop_id: int) -> Moment:
    """A finished session leaves its last page on the phones for a while, since that leads to the homework."""
    runs = SessionRun.objects.filter(session__workshop=workshop_id).select_related("session__topic")
    run = runs.order_by("-moved_at").first()
    if run and run.is_under_way:
        return Moment(workshop_id, run, Scene(run.scene))
    if run and run.finished_at and run.finished_at > timezone.now() - FRESH:
        battles_since = Battle.objects.real().filter(workshop=workshop_id, started_at__gt=run.finished_at)
        if not battles_since.exists():
            return Moment(workshop_id, run, Scene.WRAP_UP)
    return Moment(workshop_id, None, None)


def session_context(moment: Moment) -> dict[str, Any]:
    run, scene = moment.run, moment.scene
    running = Battle.objects.running().filter(workshop=moment.workshop_id, result="").order_by("id")
    return {
        "workshop_id": moment.workshop_id,
        "run": run,
        "scene": scene,
        "topic": run.session.topic if run else None,
        "slide": slide_of(run.session, scene, run.page)
        if run and scene and not moment.is_discussing
        else None,
        "room": Room(run.session) if run and moment.is_discussing else None,
        "running": running,
    }


def update(workshop_id: int) -> Update:
    moment = moment_of(workshop_id)
    versions = {str(member): moment.own_version(own) for member, own in moment.own_battles().items()}
    # It shows no steps, so there is no order to keep.
    return Update(
        0,
        render_to_string("runner/phone/_session.html", session_context(moment)),
        private_versions=versions | {"*": moment.own_version(None)},
        viewers=viewers_of(workshop_id),
        rest=REST_SECONDS if moment.is_discussing else 0,
    )


SESSION = Feed(channels.WAITING_ROOM.name, update)
