"""A facilitator's moves: from question to question, and within one."""

import random
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from discussions.changes import changing, discussion_of
from discussions.debrief.parties import parties_of
from discussions.flow import Move, Part, Step
from discussions.groups import deal, free_to_talk
from discussions.models import Asking, Discussion, Question, Wording
from discussions.outline import QuestionOutline
from discussions.questions import add_question
from workshops.models import Session
from workshops.refusals import Refused, Stale

MINUTE = timedelta(minutes=1)
THINKING_TIME = MINUTE
GROUP_SIZES = (2, 3, 4)


def begin(session: Session, number: int | None = None) -> None:
    """At the topic's nth question, or else where it was left, or else at the debrief if there is one."""
    questions = Question.objects.filter(topic=session.topic_id)
    with changing(session) as discussion:
        discussion.step += 1
        if number is not None:
            _turn_to(discussion, questions[number - 1 :].first() or questions.last())
        elif discussion.asking is None:
            _turn_to(
                discussion, None if parties_of(session) else questions.order_by("spare", "position").first()
            )
        else:
            _show(discussion, discussion.asking)


def leave(session: Session, seen: int | None = None) -> None:
    """The room has moved on to something else, so no answer is taken."""
    if Discussion.objects.filter(session=session).exists():
        with changing(session) as discussion:
            _take_step(discussion, seen)
            _put_away(discussion)


def forget_rehearsal(session: Session) -> None:
    """Start from the top. Only the questions that nobody answered lose their place in the record."""
    if Discussion.objects.filter(session=session).exists():
        with changing(session) as discussion:
            discussion.asking = None
            for first in session.askings.filter(repeats=None):
                _drop_if_unanswered(first)


def lead(session: Session, step: Step, seen: int) -> None:
    """`seen` is the discussion's step on the facilitator's screen. If it has moved on, nothing happens."""
    with changing(session) as discussion:
        _take_step(discussion, seen)
        if step.move == Move.DEBRIEF:
            _turn_to(discussion, None)
        elif step.move == Move.ASK:
            if not (question := Question.objects.filter(topic=session.topic_id, pk=step.number).first()):
                raise Refused("That question has been deleted.")
            _turn_to(discussion, question)
        elif step.move in (Move.THINK, Move.PAIR, Move.SHARE, Move.MORE_TIME):
            _time(discussion, step)
        elif discussion.asking:
            _change_asking(discussion, discussion.asking, step.move)


@transaction.atomic
def ask_on_the_spot(session: Session, outline: QuestionOutline) -> None:
    """It joins the topic's questions after the one on show, so the right arrow carries on from there."""
    asking = discussion_of(session).asking
    after = asking.question if asking else None
    question = add_question(session.topic, outline, after.position if after else 0)
    if after and after.spare and question != after:
        Question.objects.filter(pk=question.pk).update(spare=True)
    with changing(session) as discussion:
        discussion.step += 1
        _turn_to(discussion, question)


def follow_edit(question: Question) -> bool:
    """If it is taking answers, ask it in its new words. False if people have answered the old ones."""
    question.refresh_from_db()
    if not question.askings.filter(is_open=True).exists():
        return True
    with changing(question.topic.session) as discussion:
        asking = discussion.asking
        if asking is None or asking.question_id != question.pk or _wording(asking) == _wording(question):
            return True
        if _is_answered(asking.repeats or asking):
            return False
        discussion.step += 1
        _turn_to(discussion, question)
        return True


def clear_answers(session: Session) -> None:
    """Forget the whole discussion, as after a rehearsal."""
    with changing(session) as discussion:
        discussion.step += 1
        _put_away(discussion)
        discussion.asking = None
        session.askings.all().delete()


def _take_step(discussion: Discussion, seen: int | None) -> None:
    if seen not in (None, discussion.step):
        raise Stale("The discussion had already moved on.")
    discussion.step += 1


def _turn_to(discussion: Discussion, question: Question | None) -> None:
    asking = discussion.asking
    if question and asking and asking.question_id == question.pk and _wording(asking) == _wording(question):
        return _show(discussion, asking)
    _put_away(discussion)
    discussion.asking, discussion.shown_at = None, timezone.now()
    if question is None:
        return None
    askings = Asking.objects.filter(session=discussion.session_id, question=question)
    # It may have been edited since, or passed over in a hurry.
    if (first := askings.first()) and (first.takes_answers or _wording(first) != _wording(question)):
        _drop_if_unanswered(first)
    if latest := askings.last():
        return _show(discussion, latest)
    return _ask(discussion, question)


def _ask(discussion: Discussion, question: Question) -> None:
    discussion.asking = _new_asking(discussion, question, question.pk)
    if question.in_pairs:
        _time(discussion, Step(Move.THINK))


def _new_asking(
    discussion: Discussion, wording: Wording, question_id: int | None, repeats: Asking | None = None
) -> Asking:
    # With no answers to wait for, what the facilitator types goes straight to the wall.
    is_spoken = not wording.is_poll and discussion.session.workshop.has_no_phones
    return Asking.objects.create(
        session_id=discussion.session_id,
        question_id=question_id,
        repeats=repeats,
        is_open=wording.takes_answers,
        revealed=is_spoken or not wording.takes_answers,
        **_wording(wording),
    )


def _wording(row: Wording) -> dict[str, Any]:
    return {field.name: getattr(row, field.name) for field in Wording._meta.fields}


def _show(discussion: Discussion, asking: Asking) -> None:
    discussion.asking = asking
    if not asking.revealed:
        asking.is_open = True
        asking.save(update_fields=["is_open"])


def _put_away(discussion: Discussion) -> None:
    Asking.objects.filter(session=discussion.session_id, is_open=True).update(is_open=False)
    discussion.part, discussion.timer_ends_at, discussion.groups = "", None, []
    discussion.spotlight, discussion.wall_page = None, 1


def _is_answered(first: Asking) -> bool:
    rounds = [first, *Asking.objects.filter(repeats=first)]
    return any(any(asking.hands) or asking.answers.exists() for asking in rounds)


def _drop_if_unanswered(first: Asking) -> None:
    if not _is_answered(first):
        first.delete()


def _change_asking(discussion: Discussion, asking: Asking, move: Move) -> None:
    if move == Move.CLEAR:
        question = asking.question
        _put_away(discussion)
        discussion.asking = None
        (asking.repeats or asking).delete()
        if question:
            _ask(discussion, question)
        else:
            discussion.asking = _new_asking(discussion, asking, None)
    elif move == Move.REPEAT and asking.is_poll and not asking.repeats_id:
        _put_away(discussion)
        discussion.asking = _new_asking(discussion, asking, asking.question_id, repeats=asking)
    elif asking.takes_answers:
        if move in (Move.OPEN, Move.CLOSE):
            asking.is_open = move == Move.OPEN
        elif move == Move.CONCEAL:
            asking.revealed, discussion.spotlight = False, None
        elif move == Move.REVEAL:
            # Results would sway a late vote, but a slow typist's words are still wanted.
            asking.revealed, asking.is_open = True, asking.is_open and not asking.is_poll
            if asking.repeats:
                Asking.objects.filter(pk=asking.repeats.pk).update(revealed=True)
            discussion.part = Part.SHARE if discussion.part == Part.PAIR else ""
            discussion.timer_ends_at, discussion.groups = None, []
        asking.save(update_fields=["is_open", "revealed"])


def _time(discussion: Discussion, step: Step) -> None:
    now = timezone.now()
    if step.move == Move.MORE_TIME:
        if discussion.timer_ends_at:
            discussion.timer_ends_at = max(now, discussion.timer_ends_at) + MINUTE
    elif step.move == Move.THINK:
        discussion.part, discussion.timer_ends_at, discussion.groups = Part.THINK, now + THINKING_TIME, []
    elif step.move == Move.SHARE:
        discussion.part, discussion.timer_ends_at, discussion.groups = Part.SHARE, None, []
    elif step.number in GROUP_SIZES:
        people = list(free_to_talk(discussion.session).values_list("pk", flat=True))
        discussion.groups = deal(people, step.number, random.SystemRandom())
        # A minute for each to speak, and one to find each other.
        discussion.part, discussion.timer_ends_at = Part.PAIR, now + (step.number + 1) * MINUTE
