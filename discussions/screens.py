"""What the projector, the phones and the facilitator are shown of a discussion. Nothing here writes."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

from battles.screens.board import public_name
from discussions.changes import discussion_of
from discussions.debrief.parties import parties_of
from discussions.groups import present_at
from discussions.limits import ANSWER_LENGTH
from discussions.models import Answer, Asking, Discussion, Question, Vote
from discussions.results import Note, Result, results_for
from discussions.wall import COLUMNS, wall_pages
from workshops.models import Membership, Session

# More names than this cannot be read on a projector, so people look at their phones.
MOST_NAMES = 48
PHONE_NOTES = 12


class Room:
    """What anyone in the room may see. Each part is fetched only if a template asks for it."""

    parts = Discussion.Part.choices

    def __init__(self, session: Session) -> None:
        self.session = session
        self.discussion: Discussion = discussion_of(session)
        self.asking: Asking | None = self.discussion.asking

    @cached_property
    def has_battle(self) -> bool:
        return bool(parties_of(self.session))

    @cached_property
    def has_no_phones(self) -> bool:
        return self.session.workshop.has_no_phones

    @cached_property
    def questions(self) -> list[Question]:
        return list(Question.objects.filter(topic=self.session.topic_id))

    @property
    def caption(self) -> str:
        planned = [question.pk for question in self.questions if not question.spare]
        if self.asking is None:
            return "The debrief" if self.has_battle else "Discussion"
        if self.asking.question_id not in planned:
            return "One more question"
        return f"Question {planned.index(self.asking.question_id) + 1} of {len(planned)}"

    @property
    def rounds(self) -> list[Asking]:
        return [each for each in (self.asking.repeats, self.asking) if each] if self.asking else []

    @cached_property
    def result(self) -> Result | None:
        """While a poll is being asked again, its first result is put away too."""
        if not (self.asking and self.asking.revealed):
            return None
        return results_for(self.rounds)[0]

    @cached_property
    def answered(self) -> int:
        return (
            self.asking.answers.filter(from_room=False).count() + sum(self.asking.hands) if self.asking else 0
        )

    @cached_property
    def expected(self) -> int:
        return max(self.answered, present_at(self.session).count())

    @cached_property
    def groups(self) -> list[list[str]]:
        """Their members' names, unless there are too many to show."""
        if not 0 < sum(map(len, self.discussion.groups)) <= MOST_NAMES:
            return []
        names = _names(self.session, [pk for group in self.discussion.groups for pk in group])
        return [[names[pk] for pk in group if pk in names] for group in self.discussion.groups]

    @property
    def spotlight(self) -> Note | None:
        if not (self.discussion.spotlight_id and self.result):
            return None
        return next((note for note in self.result.wall if note.id == self.discussion.spotlight_id), None)

    @property
    def evidence(self) -> str:
        """Its key, while there is room for it. A wall of written answers needs the whole screen."""
        if not self.asking or self.discussion.groups or self.spotlight:
            return ""
        is_crowded = self.result and self.asking.takes_answers and not self.asking.is_poll
        is_crowded = is_crowded and not self.has_no_phones
        return self.asking.evidence if self.asking.evidence and not is_crowded and self.has_battle else ""

    @cached_property
    def wall(self) -> "Page":
        columns = 1 if self.evidence else COLUMNS
        pages = wall_pages(self.result.wall if self.result else [], columns)
        number = min(self.discussion.wall_page, len(pages))
        return Page(pages[number - 1], number, len(pages), sum(map(len, pages)))


@dataclass(frozen=True)
class Page:
    notes: list[Note]
    number: int
    pages: int
    total: int


def _names(session: Session, ids: list[int]) -> dict[int, str]:
    members = Membership.objects.active().filter(workshop=session.workshop_id, pk__in=ids)
    return {pk: public_name(name) for pk, name in members.values_list("pk", "name")}


def phone_version(session: Session) -> str:
    """Every phone fetches its own part when this changes, so a full wall is not fetched for each answer."""
    stored = Discussion.objects.filter(session=session).values_list("step", "asking", "asking__revealed")
    step, asking, revealed = stored.first() or (0, 0, False)
    on_the_wall = {"asking": asking, "choice": None, "status": Answer.Status.SHOWN}
    shown = Answer.objects.filter(**on_the_wall).count() if revealed else 0
    return f"{step}.{shown if shown <= 2 * PHONE_NOTES else shown // 25 * 25}"


def own_context(session: Session, membership: Membership, page: int = 1) -> dict[str, Any]:
    """One person's part: their answer or the form for it, their partners, and the wall to vote on."""
    room = Room(session)
    context: dict[str, Any] = {"room": room, "membership": membership, "answer_length": ANSWER_LENGTH}
    for number, group in enumerate(room.discussion.groups, start=1):
        if membership.pk in group:
            partners = _names(session, [pk for pk in group if pk != membership.pk])
            context |= {"group": number, "partners": list(partners.values())}
    if (asking := room.asking) is None:
        return context
    # By question, since an asking that nobody has answered is made anew when the room comes back to it.
    # Words that were typed as anonymous never come back in a named form.
    asked_as = f"{asking.question_id}:{asking.form}:{asking.repeats_id}:{asking.anonymous:d}"
    context["draft_key"] = f"goblin:answer:{membership.pk}:{asked_as}"
    if asking.anonymous:
        context["has_answered"] = membership.pk in asking.answered_by
    elif asking.takes_answers:
        context["mine"] = context["has_answered"] = asking.answers.filter(membership=membership).first()
    if not asking.is_poll and room.result:
        votes = Vote.objects.filter(membership=membership, answer__asking=asking)
        context["upvoted"] = set(votes.values_list("answer", flat=True))
        context["wall"] = _phone_wall(room.result.wall, membership, page)
    return context


def _phone_wall(wall: list[Note], membership: Membership, number: int) -> Page:
    """Each person has their own order, so every answer gets read, and votes move none under a thumb."""
    notes = sorted(wall, key=lambda note: hash((note.id, membership.pk)))
    pages = max(1, ceil(len(notes) / PHONE_NOTES))
    number = (number - 1) % pages + 1
    return Page(notes[(number - 1) * PHONE_NOTES : number * PHONE_NOTES], number, pages, len(notes))
