"""A facilitator's changes to a workshop's topics and encounters."""

from collections.abc import Mapping

import msgspec
from django.db import transaction
from django.utils import timezone

from battles.models import Encounter, Foe
from battles.models.encounters import with_foes
from battles.play import projectors
from campaigns.copying import add_topic, add_waves, outline_encounter, play_columns
from campaigns.limits import MAX_ENCOUNTERS, MAX_TOPICS
from campaigns.outline import EncounterOutline, TopicOutline
from campaigns.scenes import forget_scene
from discussions.outline import lines_of
from discussions.questions import follow_lines
from discussions.results import answer_count
from workshops.locks import lock_workshop
from workshops.models import Attendance, Session, Topic, Workshop
from workshops.refusals import Refused, Stale
from workshops.timetable import move_session


def foe_key(foe: Foe) -> str:
    """How the editor's outlines name a foe."""
    return str(foe.pk)


@transaction.atomic
def extend(workshop: Workshop, texts: Mapping[str, str], newest_seen: int = 0) -> Topic:
    """Add a topic, unless this very one has been added since the topic with the id `newest_seen`."""
    lock_workshop(workshop.pk)
    as_stored = {**texts, "questions": "\n".join(lines_of(texts.get("questions", "")))}
    if twin := workshop.topics.filter(pk__gt=newest_seen, **as_stored).first():
        return twin
    if workshop.topics.count() >= MAX_TOPICS:
        raise Refused(f"A workshop can have {MAX_TOPICS} topics. Delete one to make room for this.")
    return add_topic(workshop, msgspec.convert(texts, TopicOutline), {})


@transaction.atomic
def rewrite(topic: Topic, changes: Mapping[str, str]) -> None:
    """Save some of a topic's texts, unless someone has changed those same ones since it was fetched."""
    lock_workshop(topic.workshop_id)
    stored = Topic.objects.filter(pk=topic.pk).first()
    if not stored or any(
        getattr(stored, name) not in (getattr(topic, name), new) for name, new in changes.items()
    ):
        raise Stale("Someone else changed this topic just now. Save again to see how.")
    Topic.objects.filter(pk=topic.pk).update(**changes)
    follow_lines(topic)
    projectors.refresh(topic.workshop)


@transaction.atomic
def move_topic(topic: Topic, number: int) -> None:
    """Make it the workshop's nth topic. Dates still to come keep their order, so the timetable holds."""
    lock_workshop(topic.workshop_id)
    topics = list(Topic.objects.filter(workshop=topic.workshop_id))
    if topic not in topics:
        return
    now = timezone.now()
    coming = {
        session.topic_id: session
        for session in Session.objects.filter(workshop=topic.workshop_id, starts_at__gt=now)
    }

    def has_slot(each: Topic) -> bool:
        return each.pk in coming and not (each.opens_at and each.opens_at <= now)

    slots = [(coming[t.pk].starts_at, coming[t.pk].place, t.opens_at) for t in topics if has_slot(t)]
    moved = topics.pop(topics.index(topic))
    topics.insert(max(0, min(number - 1, len(topics))), moved)
    for position, each in enumerate(topics, start=1):
        each.position = position
        if has_slot(each):
            starts_at, place, each.opens_at = slots.pop(0)
            move_session(coming[each.pk], starts_at, place)
    Topic.objects.bulk_update(topics, ["position", "opens_at"])


@transaction.atomic
def delete_topic(topic: Topic) -> None:
    lock_workshop(topic.workshop_id)
    # The topic's own lock holds back work that is being handed in at this moment.
    if not Topic.objects.select_for_update().filter(pk=topic.pk).first():
        return
    if topic.submissions.exists() or topic.drafts.exists():
        raise Refused(
            f"Participants have written for “{topic}”, so it cannot be deleted. You can close it instead."
        )
    if Attendance.objects.filter(session__topic=topic).exists():
        raise Refused(
            f"“{topic}” has a record of who came, so it cannot be deleted. "
            "If that was a rehearsal, untick everyone in its attendance first."
        )
    if answer_count(topic):
        raise Refused(
            f"“{topic}” has answers from its discussion, so it cannot be deleted. "
            "If that was a rehearsal, clear them on its page of questions first."
        )
    forget_scene(str(topic.backdrop_upload))
    topic.delete()
    projectors.refresh(topic.workshop)


def outline_for_editing(encounter: Encounter | None) -> EncounterOutline:
    """As it is stored now. It is empty for one that is not."""
    stored = with_foes(Encounter.objects.filter(pk=encounter.pk)).first() if encounter else None
    return outline_encounter(stored, foe_key) if stored else EncounterOutline("", ())


@transaction.atomic
def save_encounter(
    topic: Topic,
    encounter: Encounter | None,
    outline: EncounterOutline,
    replacing: EncounterOutline,
    newest_seen: int = 0,
) -> Encounter:
    """Replace an encounter's waves, or add one as `extend` adds a topic. A battle keeps its own foes."""
    lock_workshop(topic.workshop_id)
    if not Topic.objects.filter(pk=topic.pk).exists():
        raise Stale("Someone else deleted this topic just now.")
    if encounter is None:
        others = list(with_foes(topic.encounters.all()))
        for other in others:
            if other.pk > newest_seen and outline_encounter(other, foe_key) == outline:
                return other
        if len(others) >= MAX_ENCOUNTERS:
            raise Refused(f"A topic can have {MAX_ENCOUNTERS} encounters. Delete one to make room.")
        encounter = Encounter(workshop_id=topic.workshop_id, topic=topic)
    elif outline_for_editing(encounter) not in (replacing, outline):
        raise Stale("Someone else changed this encounter just now.")
    for name, value in {"name": outline.name, **play_columns(outline)}.items():
        setattr(encounter, name, value)
    encounter.save()
    encounter.waves.all().delete()
    foes = Foe.objects.filter(pk__in={group.foe for wave in outline.waves for group in wave.foes})
    add_waves(encounter, outline.waves, {foe_key(foe): foe for foe in foes})
    return encounter


def delete_encounter(encounter: Encounter) -> None:
    """Battles that were fought in it are kept."""
    encounter.delete()
