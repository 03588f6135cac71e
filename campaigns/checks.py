"""What makes an outline unusable. Each fault completes a sentence that begins with the thing's name."""

from collections.abc import Iterator

from battles.limits import MAX_COUNT, MAX_ROUND, MAX_TWISTS, NAME_LENGTH, NUDGE_LINE_LENGTH, WAVE_STORY_LENGTH
from battles.rules.lineup import MAX_FOES
from battles.twists.checks import twist_faults
from battles.twists.words import WORDS
from campaigns import limits
from campaigns.outline import ADJUSTABLE, TOPIC_TEXTS, EncounterOutline, TopicOutline, WaveOutline
from characters.rules.ratings import MAX_HEALTH, MAX_RATING
from discussions.outline import question_faults
from workshops.models import TEXT_LENGTH


def name_faults(name: str, what: str) -> Iterator[str]:
    if not name.strip():
        yield f"has no {what}"
    yield from _text_faults(name, what, NAME_LENGTH)


def _text_faults(text: str, what: str, most: int) -> Iterator[str]:
    if len(text) > most:
        yield f"has {len(text):,} characters in its {what}, and the limit is {most:,}"


def _number_faults(number: int | None, what: str, least: int, most: int) -> Iterator[str]:
    if number is not None and not least <= number <= most:
        yield f"has {number} for {what}, which must be from {least} to {most}"


def topic_faults(topic: TopicOutline) -> Iterator[str]:
    yield from name_faults(topic.title, "title")
    for name in TOPIC_TEXTS:
        yield from _text_faults(getattr(topic, name), name, TEXT_LENGTH)
    yield from _number_faults(len(topic.encounters), "the number of encounters", 0, limits.MAX_ENCOUNTERS)
    if len({change.activity for change in topic.activities}) < len(topic.activities):
        yield "lists one activity twice"
    lines = [*(question.text for question in topic.discussion), *topic.questions.splitlines()]
    yield from _text_faults("\n".join(lines), "questions", TEXT_LENGTH)
    for number, question in enumerate(topic.discussion, start=1):
        for fault in question_faults(question):
            yield f"has a fault in its discussion. Question {number} {fault}"


def encounter_faults(encounter: EncounterOutline) -> Iterator[str]:
    yield from name_faults(encounter.name, "name")
    yield from _number_faults(len(encounter.waves), "the number of waves", 1, limits.MAX_WAVES)
    for number, wave in enumerate(encounter.waves, start=1):
        yield from _wave_faults(wave, number)
    for kind, line in encounter.nudge_lines.items():
        yield from _text_faults(line, f"line for the nudge “{kind}”", NUDGE_LINE_LENGTH)
    yield from _number_faults(len(encounter.twists), "the number of twists", 0, MAX_TWISTS)
    for number, twist in enumerate(encounter.twists, start=1):
        for fault in twist_faults(twist, len(encounter.waves)):
            yield f"has a twist (number {number}, {WORDS[twist.kind].name}) that {fault}"
    if (foes := sum(group.count for wave in encounter.waves for group in wave.foes)) > MAX_FOES:
        yield f"has {foes} foes, and a battle holds {MAX_FOES}"


def _wave_faults(wave: WaveOutline, number: int) -> Iterator[str]:
    where = f"wave {number}"
    if not wave.foes:
        yield f"has no foes in {where}"
    yield from _number_faults(len(wave.foes), f"the kinds of foe in {where}", 0, limits.MAX_KINDS)
    if number > 1:
        yield from _number_faults(wave.round, f"the round of {where}", 2, MAX_ROUND)
    elif wave.round != 1:
        yield "has a first wave that does not enter in round 1"
    yield from _text_faults(wave.story, f"story for {where}", WAVE_STORY_LENGTH)
    for group in wave.foes:
        yield from _number_faults(group.count, f"a count in {where}", 1, MAX_COUNT)
        for name in ADJUSTABLE:
            bounds = (1, MAX_HEALTH) if name == "health" else (0, MAX_RATING)
            yield from _number_faults(getattr(group, name), f"{name} in {where}", *bounds)
