"""Between outlines and a workshop's rows, in both directions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
from django.db.models import Max
from msgspec.structs import asdict, replace

from battles.models import Encounter, EncounterFoe, Foe
from battles.models.encounters import with_foes
from campaigns.outline import (
    ADJUSTABLE,
    PLAY_FIELDS,
    TOPIC_TEXTS,
    EncounterOutline,
    FoeOutline,
    TopicOutline,
    WaveOutline,
)
from crystals.assignments import changes_in
from discussions.questions import fill_topic, outline_question
from workshops.backdrops import Backdrop
from workshops.models import Session, Topic, Workshop


def add_topic(workshop: Workshop, outline: TopicOutline, foes: Mapping[str, Foe]) -> Topic:
    """A closed topic after the workshop's others, with its session and encounters."""
    last = workshop.topics.aggregate(last=Max("position"))["last"] or 0
    texts = {name: getattr(outline, name).strip() for name in TOPIC_TEXTS}
    topic = Topic.objects.create(
        workshop=workshop,
        position=last + 1,
        backdrop=outline.backdrop,
        backdrop_upload=outline.backdrop_upload or "",
        story_pictures=outline.story_pictures,
        activity_changes=[msgspec.to_builtins(change) for change in outline.activities],
        **texts,
    )
    Session.objects.create(workshop=workshop, topic=topic, part_minutes=msgspec.to_builtins(outline.parts))
    fill_topic(topic, outline.discussion)
    for planned in outline.encounters:
        encounter = Encounter.objects.create(
            workshop=workshop, topic=topic, name=planned.name, **play_columns(planned)
        )
        add_waves(encounter, planned.waves, foes)
    return topic


def play_columns(outline: EncounterOutline) -> dict[str, Any]:
    return {name: msgspec.to_builtins(getattr(outline, name), str_keys=True) for name in PLAY_FIELDS}


def add_waves(encounter: Encounter, waves: Sequence[WaveOutline], foes: Mapping[str, Foe]) -> None:
    for position, planned in enumerate(waves, start=1):
        wave = encounter.waves.create(position=position, round=planned.round, story=planned.story.strip())
        EncounterFoe.objects.bulk_create(
            EncounterFoe(wave=wave, **asdict(group) | {"foe": foes[group.foe]}) for group in planned.foes
        )


def outline_encounter(encounter: Encounter, key_of: Callable[[Foe], str]) -> EncounterOutline:
    waves = []
    for wave in encounter.waves.all():
        groups = tuple(
            FoeOutline(key_of(group.foe), group.count, **{name: getattr(group, name) for name in ADJUSTABLE})
            for group in wave.foes.all()
        )
        waves.append(WaveOutline(groups, wave.round, wave.story))
    columns = {name: getattr(encounter, name) for name in ("name", *PLAY_FIELDS)}
    return replace(msgspec.convert(columns | {"waves": []}, EncounterOutline), waves=tuple(waves))


def outline_topic(topic: Topic, key_of: Callable[[Foe], str]) -> TopicOutline:
    encounters = with_foes(topic.encounters.all())
    discussion = tuple(map(outline_question, topic.discussion_questions.all()))
    texts = {name: getattr(topic, name) for name in TOPIC_TEXTS}
    return TopicOutline(
        **texts | {"questions": "" if discussion else topic.questions},
        discussion=discussion,
        activities=changes_in(topic),
        parts=topic.parts,
        backdrop=Backdrop(topic.backdrop),
        backdrop_upload=str(topic.backdrop_upload) or None,
        story_pictures=topic.story_pictures,
        encounters=tuple(outline_encounter(encounter, key_of) for encounter in encounters),
    )
