"""What makes a twist unusable. Each fault completes a sentence that begins with the twist's name."""

from collections.abc import Iterator

from battles import limits
from battles.twists.kinds import Moment, Question, Twist, TwistKind


def twist_faults(twist: Twist, waves: int) -> Iterator[str]:
    """`waves` is how many its encounter has."""
    starts, ends = twist.starts, twist.ends
    yield from _moment_faults(starts, waves)
    yield from _moment_faults(ends, waves)
    if (ends.round and ends.round <= (starts.round or 1)) or (ends.wave and ends.wave <= (starts.wave or 1)):
        yield "ends before it has begun"
    if (ends.note or ends.story) and not (ends.is_timed or ends.word or twist.kind is TwistKind.HUDDLE):
        yield "has a note or the story for its end, but nothing ends it"
    if twist.kind is TwistKind.HUDDLE and (ends.is_timed or ends.word):
        yield "has a moment for its end, but a huddle ends when its time is up"
    if twist.kind is TwistKind.NOTE and not (starts.note or starts.story):
        yield "has neither words nor the story"
    for name, (least, most) in limits.TWIST_AMOUNTS.items():
        if not least <= getattr(twist, name) <= most:
            yield f"has {getattr(twist, name)} for {name}, which must be from {least} to {most}"
    if twist.kind is TwistKind.QUIZ and not twist.questions:
        yield "has no questions"
    if len(twist.questions) > limits.MAX_QUESTIONS:
        yield f"has {len(twist.questions)} questions, and the limit is {limits.MAX_QUESTIONS}"
    for number, question in enumerate(twist.questions, start=1):
        yield from _question_faults(question, number)


def _moment_faults(moment: Moment, waves: int) -> Iterator[str]:
    if moment.round is not None and not 1 <= moment.round <= limits.MAX_ROUND:
        yield f"names round {moment.round}, which must be from 1 to {limits.MAX_ROUND}"
    if moment.wave is not None and not 1 <= moment.wave <= waves:
        yield f"names wave {moment.wave}, and there is no such wave"
    if len(moment.note) > limits.NOTE_LENGTH:
        yield f"has a note of {len(moment.note):,} characters, and the limit is {limits.NOTE_LENGTH}"


def _question_faults(question: Question, number: int) -> Iterator[str]:
    answers = (question.answer, *question.wrong)
    if not all(text.strip() for text in (question.text, *answers)):
        yield f"has an empty question or answer in question {number}"
    if any("|" in text or "\n" in text for text in (question.text, *answers)):
        yield f"has a | or a line break in question {number}"
    if not 1 <= len(question.wrong) <= limits.MAX_WRONG_ANSWERS:
        yield f"needs a right answer and 1 to {limits.MAX_WRONG_ANSWERS} wrong ones for question {number}"
    if len(set(answers)) < len(answers):
        yield f"has the same answer twice in question {number}"
    if len(question.text) > limits.QUESTION_LENGTH:
        yield f"has more than {limits.QUESTION_LENGTH} characters in question {number}"
    if max(map(len, answers)) > limits.ANSWER_LENGTH:
        yield f"has an answer of more than {limits.ANSWER_LENGTH} characters to question {number}"
