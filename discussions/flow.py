"""What the right and left arrows do at each point of a discussion. Nothing here writes."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import models

from discussions.kinds import AnswerForm
from discussions.models import Discussion, Question

Part = Discussion.Part


class Move(models.TextChoices):
    DEBRIEF = "debrief", "The debrief"
    ASK = "ask", "Next question"
    OPEN = "open", "Reopen answers"
    CLOSE = "close", "Close answers"
    REVEAL = "reveal", "Show the answers"
    CONCEAL = "conceal", "Hide the answers"
    REPEAT = "repeat", "Ask it again"
    THINK = "think", "Think alone"
    PAIR = "pair", "Talk in pairs"
    SHARE = "share", "Share with the room"
    MORE_TIME = "more_time", "+1 minute"
    CLEAR = "clear", "Clear the answers"


class Step(NamedTuple):
    move: Move
    # The id of the question to ask, or the size of the groups to deal.
    number: int = 0

    def __str__(self) -> str:
        return f"{self.move}/{self.number}"

    @classmethod
    def parse(cls, text: str) -> "Step | None":
        move, _, number = text.partition("/")
        try:
            step = cls(Move(move), int(number or 0))
        except ValueError:
            return None
        return step if 0 <= step.number < 2**53 else None


def step_onward(discussion: Discussion, questions: Sequence[Question]) -> Step | None:
    """None when only the wrap-up is left."""
    if step := _within_the_question(discussion):
        return step
    reached = _reached(discussion, questions)
    following = (each for each in questions if not each.spare and each.position > reached)
    return next((Step(Move.ASK, each.pk) for each in following), None)


def step_back(discussion: Discussion, questions: Sequence[Question], has_debrief: bool) -> Step | None:
    """None when only the story's ending lies behind."""
    if discussion.asking is None:
        return None
    reached = _reached(discussion, questions)
    earlier = [
        each
        for each in questions
        if not each.spare and each.position <= reached and each.pk != discussion.asking.question_id
    ]
    if earlier:
        return Step(Move.ASK, earlier[-1].pk)
    return Step(Move.DEBRIEF) if has_debrief else None


def _within_the_question(discussion: Discussion) -> Step | None:
    if (asking := discussion.asking) is None:
        return None
    is_asked_twice = asking.is_poll and asking.question is not None and asking.question.ask_twice
    if discussion.part == Part.THINK and not is_asked_twice:
        return Step(Move.PAIR, 2)
    if not asking.revealed and asking.form != AnswerForm.TALK:
        return Step(Move.REVEAL)
    if is_asked_twice and not asking.repeats_id:
        return Step(Move.REPEAT) if discussion.part in (Part.PAIR, Part.SHARE) else Step(Move.PAIR, 2)
    return Step(Move.SHARE) if discussion.part == Part.PAIR else None


def _reached(discussion: Discussion, questions: Sequence[Question]) -> int:
    """The position of the planned question that the room is on. A spare is a detour from the last one."""
    if discussion.asking is None:
        return 0
    if (current := discussion.asking.question) and not current.spare:
        return current.position
    asked = set(discussion.session.askings.values_list("question", flat=True))
    return max((each.position for each in questions if each.pk in asked and not each.spare), default=0)
