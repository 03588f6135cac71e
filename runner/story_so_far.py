from discussions.debrief.parties import ending_heard
from runner.models import SessionRun
from workshops.models import Workshop


def story_so_far(workshop: Workshop) -> str:
    """The ending that the room heard last, as Markdown. It is empty until a session has been held."""
    held = SessionRun.objects.held().filter(session__workshop=workshop).select_related("session__topic")
    if (run := held.order_by("-moved_at").first()) is None:
        return ""
    return ending_heard(run.session)
