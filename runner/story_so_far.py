from battles.screens.endings import ending_of, shared_result
from runner.models import SessionRun
from workshops.models import Workshop


def story_so_far(workshop: Workshop) -> str:
    """The ending that the room heard last, as Markdown. It is empty until a session has been held."""
    held = SessionRun.objects.held().filter(session__workshop=workshop).select_related("session__topic")
    if (run := held.order_by("-moved_at").first()) is None:
        return ""
    return ending_of(run.session.topic, shared_result(run.session.battles.all()))
