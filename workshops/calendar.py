"""A workshop's sessions as an iCalendar file."""

from datetime import timedelta

from django.utils import timezone
from icalendar import Calendar, Event

from workshops.models import Workshop


def calendar_file(workshop: Workshop, url: str) -> bytes | None:
    """None while no session has a date: a calendar must hold at least one event."""
    sessions = workshop.sessions.select_related("topic")
    dated = [(session, session.starts_at) for session in sessions if session.starts_at]
    if not dated:
        return None
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//GOBLIN//Workshop schedule//EN")
    calendar.add("x-wr-calname", _one_line(workshop.name))
    calendar.add("x-wr-timezone", workshop.time_zone)
    for session, starts_at in dated:
        event = Event()
        # The same in every download, so that importing again moves a session and does not double it.
        event.add("uid", f"goblin-{workshop.created_at:%Y%m%d%H%M%S%f}-{session.pk}")
        event.add("sequence", session.sequence)
        event.add("dtstamp", timezone.now())
        event.add("dtstart", starts_at.astimezone(workshop.zone))
        event.add("duration", timedelta(minutes=session.minutes))
        event.add("summary", _one_line(f"{workshop.name}: {session.topic.title}"))
        event.add("url", url)
        if session.place:
            event.add("location", _one_line(session.place))
        calendar.add_component(event)
    days, margin = [starts_at.date() for _, starts_at in dated], timedelta(days=2)
    calendar.add_missing_timezones(first_date=min(days) - margin, last_date=max(days) + margin)
    return calendar.to_ical()


def _one_line(text: str) -> str:
    return " ".join(text.split())
