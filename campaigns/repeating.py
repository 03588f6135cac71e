"""Next term's workshop, made from this one: its content and settings, and none of its people."""

from datetime import datetime

from django.db import transaction

from accounts.models import User
from battles.models import Foe
from campaigns.copying import add_topic, outline_topic
from campaigns.editing import foe_key
from campaigns.schedule import schedule_weekly
from crystals.syllabus import add_syllabus, syllabus_to_repeat
from workshops.creation import create_workshop
from workshops.editing import save_settings
from workshops.models import Workshop
from workshops.timetable import move_session, set_opening

SETTINGS = ("needs_approval", "original_rules_only", "sends_reminders", "returns_commitments")


@transaction.atomic
def run_again(
    source: Workshop, user: User, name: str, time_zone: str, first_session: datetime | None, place: str = ""
) -> Workshop:
    workshop = create_workshop(user, name, time_zone)
    for setting in SETTINGS:
        setattr(workshop, setting, getattr(source, setting))
    save_settings(workshop, SETTINGS)
    add_syllabus(workshop.pk, syllabus_to_repeat(source.pk))
    foes = {foe_key(foe): foe for foe in Foe.objects.all()}
    sessions = list(source.sessions.select_related("topic"))
    dates = [session.starts_at for session in sessions if session.starts_at]

    def moved(moment: datetime | None) -> datetime | None:
        """As far from the first session as it was, by the clock on the wall."""
        if not (moment and dates and first_session):
            return None
        distance = moment.astimezone(source.zone) - min(dates).astimezone(source.zone)
        return first_session.astimezone(workshop.zone) + distance

    for session in sessions:
        topic = add_topic(workshop, outline_topic(session.topic, foe_key), foes)
        move_session(topic.session, moved(session.starts_at), place or session.place)
        set_opening(topic, moved(session.topic.opens_at))
    if first_session and not dates:
        schedule_weekly(workshop, first_session)
    return workshop
