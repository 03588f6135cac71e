"""The shape of a session: its phases, when each should end, and which scene follows which."""

from typing import NamedTuple

from battles.rules import Result
from runner.models import Scene
from runner.slides import bodies_of
from workshops.models import Topic
from workshops.session_parts import Parts

ENDING_OF = {Result.WON: Scene.WIN, Result.LOST: Scene.LOSS, Result.TIME: Scene.TIME}
ENDINGS = tuple(ENDING_OF.values())
BEFORE_THE_ENDING = (Scene.ATTENDANCE, Scene.OPENING, Scene.BATTLE, Scene.MIDDLE)


class Phase(NamedTuple):
    name: str
    starts: int
    ends: int
    scenes: tuple[Scene, ...]

    @property
    def minutes(self) -> int:
        """None at all for a part that the session leaves out."""
        return self.ends - self.starts


def phases_of(parts: Parts) -> tuple[Phase, ...]:
    phases, starts = [], 0
    for name, minutes, scenes in (
        ("Attendance", parts.attendance, (Scene.ATTENDANCE,)),
        ("Story", parts.story, (Scene.OPENING,)),
        ("Battle", parts.battle, (Scene.BATTLE, Scene.MIDDLE, *ENDINGS)),
        ("Discussion", parts.discussion, (Scene.DISCUSSION,)),
        ("Wrap-up", parts.wrap_up, (Scene.WRAP_UP,)),
    ):
        phases.append(Phase(name, starts, starts + minutes, scenes))
        starts += minutes
    return tuple(phases)


PHASES = phases_of(Parts())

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


def phase_of(scene: Scene, phases: tuple[Phase, ...] = PHASES) -> Phase:
    return next(phase for phase in phases if scene in phase.scenes)


def last_page(topic: Topic, scene: Scene) -> int:
    return max(1, len(bodies_of(topic, scene)))


def within(topic: Topic, place: ScenePage) -> ScenePage:
    return ScenePage(place.scene, max(1, min(place.page, last_page(topic, place.scene))))


def after(topic: Topic, place: ScenePage) -> ScenePage | None:
    if place.page < last_page(topic, place.scene):
        return ScenePage(place.scene, place.page + 1)
    if place.scene not in _AFTER:
        return None
    scene = _AFTER[place.scene]
    # A battle that is fought although it was left out still has its story told.
    return ScenePage(scene if place.scene == Scene.MIDDLE else first_kept(topic, scene))


def before(topic: Topic, place: ScenePage, ending: Scene) -> ScenePage | None:
    if place.page > 1:
        return ScenePage(place.scene, place.page - 1)
    scene = ending if place.scene == Scene.DISCUSSION else _BEFORE.get(place.scene)
    if scene is None:
        return None
    phases = phases_of(topic.parts)
    left_out = phase_of(scene, phases)
    if not left_out.minutes and place.scene not in left_out.scenes:
        scene = next(each for each in reversed(phases[: phases.index(left_out)]) if each.minutes).scenes[0]
        scene = ending if scene == Scene.BATTLE else scene
    return ScenePage(scene, last_page(topic, scene))


def first_kept(topic: Topic, scene: Scene) -> Scene:
    """This scene, or if its part is left out, the start of the next part that is not."""
    phases = phases_of(topic.parts)
    phase = phase_of(scene, phases)
    return (
        scene
        if phase.minutes
        else next(each for each in phases[phases.index(phase) :] if each.minutes).scenes[0]
    )
