"""The shape of a session: its phases, when each should end, and which scene follows which."""

from typing import NamedTuple

from runner.models import Scene
from runner.slides import bodies_of
from workshops.models import Session, Topic

ENDINGS = (Scene.WIN, Scene.LOSS, Scene.TIME)


class Phase(NamedTuple):
    name: str
    starts: int
    ends: int
    scenes: tuple[Scene, ...]


PHASES = (
    Phase("Attendance", 0, 5, (Scene.ATTENDANCE,)),
    Phase("Story", 5, 10, (Scene.OPENING,)),
    Phase("Battle", 10, 50, (Scene.BATTLE, Scene.MIDDLE, *ENDINGS)),
    Phase("Discussion", 50, 85, (Scene.DISCUSSION,)),
    Phase("Wrap-up", 85, Session.MINUTES, (Scene.WRAP_UP,)),
)

_AFTER = {
    Scene.OPENING: Scene.BATTLE,
    Scene.MIDDLE: Scene.BATTLE,
    **dict.fromkeys(ENDINGS, Scene.DISCUSSION),
    Scene.DISCUSSION: Scene.WRAP_UP,
}
_BEFORE = {
    Scene.OPENING: Scene.ATTENDANCE,
    Scene.MIDDLE: Scene.BATTLE,
    **dict.fromkeys(ENDINGS, Scene.BATTLE),
    Scene.WRAP_UP: Scene.DISCUSSION,
}


class ScenePage(NamedTuple):
    """A page of a scene. Buttons name the page that they lead to, so a repeated click goes no further."""

    scene: Scene
    page: int = 1

    def __str__(self) -> str:
        return f"{self.scene}/{self.page}"

    @classmethod
    def parse(cls, text: str) -> "ScenePage | None":
        scene, _, page = text.partition("/")
        try:
            return cls(Scene(scene), int(page or 1))
        except ValueError:
            return None


def phase_of(scene: Scene) -> Phase:
    return next(phase for phase in PHASES if scene in phase.scenes)


def last_page(topic: Topic, scene: Scene) -> int:
    return max(1, len(bodies_of(topic, scene)))


def within(topic: Topic, place: ScenePage) -> ScenePage:
    return ScenePage(place.scene, max(1, min(place.page, last_page(topic, place.scene))))


def after(topic: Topic, place: ScenePage) -> ScenePage | None:
    if place.page < last_page(topic, place.scene):
        return ScenePage(place.scene, place.page + 1)
    return ScenePage(_AFTER[place.scene]) if place.scene in _AFTER else None


def before(topic: Topic, place: ScenePage, ending: Scene) -> ScenePage | None:
    if place.page > 1:
        return ScenePage(place.scene, place.page - 1)
    scene = ending if place.scene == Scene.DISCUSSION else _BEFORE.get(place.scene)
    return ScenePage(scene, last_page(topic, scene)) if scene else None
