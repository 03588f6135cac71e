"""A question apart from any workshop, as the starter campaign and campaign files hold it."""

import re
from collections.abc import Iterator

import msgspec

from discussions.kinds import POLLS, AnswerForm, Evidence
from discussions.limits import MAX_MINUTES, MAX_OPTIONS, OPTION_LENGTH

_LIST_MARK = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+")


class QuestionOutline(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The names of its fields are the file format, and each is a column of `Question`."""

    text: str
    form: AnswerForm = AnswerForm.TALK
    minutes: int = 5
    spare: bool = False
    evidence: Evidence | None = None
    options: tuple[str, ...] = ()
    anonymous: bool = False
    in_pairs: bool = False
    ask_twice: bool = False
    commitment: bool = False


def lines_of(text: str) -> list[str]:
    """One question a line, without the number or bullet that a pasted list brings."""
    return [words for line in text.splitlines() if (words := _LIST_MARK.sub("", line).strip())]


def question_faults(question: QuestionOutline) -> Iterator[str]:
    """What makes it unusable. Each fault completes a sentence that begins with "The question"."""
    options = question.options
    if not question.text.strip():
        yield "has no text"
    if not 1 <= question.minutes <= MAX_MINUTES:
        yield f"has {question.minutes} for its minutes, which must be from 1 to {MAX_MINUTES}"
    if question.form == AnswerForm.CHOICE and not 2 <= len(options) <= MAX_OPTIONS:
        yield f"is a choice, so it needs from 2 to {MAX_OPTIONS} options, and it has {len(options)}"
    if question.form == AnswerForm.SCALE and len(options) not in (0, 2):
        yield f"is a scale, so it takes words for its 2 ends, and it has {len(options)}"
    if question.form not in POLLS and options:
        yield "has options, which only a choice or a scale can have"
    if question.form not in POLLS and question.ask_twice:
        yield "is asked twice, which only a choice or a scale can be"
    if not all(option.strip() for option in options):
        yield "has an empty option"
    if len(set(options)) < len(options):
        yield "has the same option twice"
    if (longest := max(map(len, options), default=0)) > OPTION_LENGTH:
        yield f"has an option of {longest:,} characters, and the limit is {OPTION_LENGTH}"
    if question.commitment and (question.anonymous or question.form != AnswerForm.WRITTEN):
        yield "is the closing commitment, so it needs a written answer with a name"
