from battles.models import Battle
from runner.models import Scene, SessionRun
from runner.running import ending_for
from runner.slides import STORIES
from workshops.models import Workshop


def story_so_far(workshop: Workshop) -> str:
    """The ending that the room heard last, as Markdown. It is empty until a session has been held."""
    held = SessionRun.objects.held().filter(session__workshop=workshop).select_related("session__topic")
    if (run := held.order_by("-moved_at").first()) is None:
        return ""
    ending = ending_for(list(Battle.objects.filter(session=run.session))) or Scene.TIME
    return str(getattr(run.session.topic, STORIES[ending]))
