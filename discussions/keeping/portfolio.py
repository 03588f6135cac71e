"""One participant's own words from the whole workshop, arranged as one document."""

from collections import defaultdict
from dataclasses import dataclass

from crystals.activities import Activity
from crystals.assignments import all_in
from crystals.models import Submission
from discussions.models import Answer
from workshops.models import Membership, Topic


@dataclass(frozen=True)
class Said:
    question: str
    # Two, if a poll was asked again.
    answers: list[Answer]


@dataclass(frozen=True)
class Chapter:
    topic: Topic
    said: list[Said]
    # Each with what it was written in answer to.
    pieces: list[tuple[Submission, str]]


@dataclass(frozen=True)
class Portfolio:
    chapters: list[Chapter]
    challenges: list[Submission]
    commitments: list[Answer]

    def __bool__(self) -> bool:
        return bool(self.chapters or self.challenges or self.commitments)


def portfolio_of(member: Membership) -> Portfolio:
    """Drafts are not in it, and nor is an anonymous answer, since nothing says whose that is."""
    work = (
        member.submissions.written().select_related("topic", "entered_by").order_by("topic__position", "pk")
    )
    pieces = [piece for piece in work if not piece.is_withheld]
    answers = list(member.answers.select_related("asking__session").order_by("asking"))
    said: dict[int, dict[int, Said]] = defaultdict(dict)
    for answer in (each for each in answers if not each.asking.commitment):
        asking = answer.asking
        first = asking.repeats_id or asking.pk
        said[asking.session.topic_id].setdefault(first, Said(asking.text, [])).answers.append(answer)
    chapters = []
    for topic in member.workshop.topics.all():
        own = [
            (piece, activity.prompt_in(topic))
            for activity in all_in(topic)
            if activity != Activity.CHALLENGE
            for piece in pieces
            if piece.topic_id == topic.pk and piece.activity == activity
        ]
        if own or said[topic.pk]:
            chapters.append(Chapter(topic, list(said[topic.pk].values()), own))
    return Portfolio(
        chapters,
        challenges=[piece for piece in pieces if piece.activity == Activity.CHALLENGE],
        commitments=[answer for answer in answers if answer.asking.commitment],
    )
