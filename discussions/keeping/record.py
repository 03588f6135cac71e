"""A session's record. It is the same for every member, and holds only what the room was shown."""

from dataclasses import dataclass

from discussions.debrief.parties import Party, ending_heard, parties_of
from discussions.models import GroupNote, Question
from discussions.results import Result, results_of
from workshops.models import Session


@dataclass(frozen=True)
class Record:
    session: Session
    parties: list[Party]
    # In Markdown, as are the ending and the note.
    story: list[str]
    ending: str
    results: list[Result]
    # The planned questions that the room did not come to.
    unasked: list[Question]
    note: str


def record_of(session: Session) -> Record:
    topic, parties, results = session.topic, parties_of(session, session.starts_at), results_of(session)
    asked = [result.asking.question_id for result in results if result.asking.question_id]
    return Record(
        session=session,
        parties=parties,
        story=[text for text in (topic.story_opening, topic.story_middle) if text],
        ending=ending_heard(session),
        results=results,
        unasked=list(topic.discussion_questions.filter(spare=False).exclude(pk__in=asked)),
        note=GroupNote.objects.filter(session=session).values_list("text", flat=True).first() or "",
    )
