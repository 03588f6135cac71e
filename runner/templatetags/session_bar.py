from dataclasses import dataclass

from django import template
from django.utils import timezone

from runner.agenda import BEFORE_THE_ENDING, PHASES, Phase, first_kept, phase_of, phases_of
from runner.models import Scene, SessionRun
from runner.running import battles_of, ending_for
from workshops.models import Session

register = template.Library()


@dataclass(frozen=True)
class Bar:
    scene: Scene
    # None until the clock starts.
    seconds: int | None
    # The ending that fits, once the battle has been closed.
    ending: Scene | None = None
    phases: tuple[Phase, ...] = PHASES
    # A battle on its own is being fought, and going past it would call time. A hall's parties fight on.
    has_a_fight: bool = False

    @property
    def shows_a_fight(self) -> bool:
        """It is on the projector, where a slide would cover it."""
        return self.has_a_fight and self.scene == Scene.BATTLE

    @property
    def after_the_battle(self) -> list[Phase]:
        return [phase for phase in self.phases if phase.scenes[0] not in BEFORE_THE_ENDING]

    @property
    def phase(self) -> Phase:
        return phase_of(self.scene, self.phases)

    @property
    def minutes(self) -> int:
        return (self.seconds or 0) // 60


@register.simple_tag
def scene_after_attendance(session: Session) -> Scene:
    return first_kept(session.topic, Scene.OPENING)


@register.simple_tag
def session_bar(session: Session) -> Bar:
    run = SessionRun.objects.under_way().filter(session=session).first()
    phases = phases_of(session.parts)
    if run is None:
        return Bar(Scene.ATTENDANCE, None, phases=phases)
    battles = battles_of(session)
    ending = ending_for(battles) if all(battle.closed_at for battle in battles) else None
    fighting = run.scene in BEFORE_THE_ENDING and any(not (b.result or b.party_number) for b in battles)
    seconds = int((timezone.now() - run.started_at).total_seconds())
    return Bar(Scene(run.scene), seconds, ending, phases, fighting)
