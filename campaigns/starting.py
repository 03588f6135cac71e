from datetime import datetime

import msgspec
from django.db import transaction

from accounts.models import User
from battles import starter
from battles.models import Foe
from campaigns.content import starter_topics
from campaigns.copying import add_topic
from campaigns.models import Campaign
from campaigns.outline import TopicOutline
from campaigns.schedule import schedule_weekly
from crystals.syllabus import SyllabusOutline, add_syllabus
from workshops.creation import create_workshop
from workshops.models import Workshop


@transaction.atomic
def start_workshop(
    user: User,
    name: str,
    time_zone: str,
    *,
    campaign: Campaign | None = None,
    first_session: datetime | None = None,
    place: str = "",
    syllabus: SyllabusOutline | None = None,
) -> Workshop:
    """A new workshop that is a copy of an imported campaign, or else of the starter one.

    A campaign's own syllabus comes before `syllabus`.
    """
    if campaign:
        topics = msgspec.convert(campaign.topics, tuple[TopicOutline, ...])
        foes = {link.key: link.foe for link in campaign.foes.select_related("foe")}
    else:
        starter.install()
        topics = starter_topics()
        foes = {foe.key: foe for foe in Foe.objects.exclude(key="")}
    workshop = create_workshop(user, name, time_zone)
    if campaign and campaign.syllabus is not None:
        syllabus = msgspec.convert(campaign.syllabus, SyllabusOutline)
    if syllabus:
        add_syllabus(workshop.pk, syllabus)
    for outline in topics:
        add_topic(workshop, outline, foes)
    workshop.sessions.update(place=place)
    if first_session:
        schedule_weekly(workshop, first_session)
    return workshop
