"""Reading, changing and copying a workshop's syllabus."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec
from django.db import transaction

from crystals import limits
from crystals.models import Syllabus
from crystals.statements import CONFIDENCE_STATEMENTS, STATEMENTS, statements_in
from workshops.locks import lock_workshop
from workshops.refusals import Refused

MOST_TO_COMPLETE = 400

_Statement = Annotated[
    str, msgspec.Meta(max_length=limits.STATEMENT_LENGTH, pattern=r"^[^\r\n]*\S[^\r\n]*\Z")
]
_Statements = Annotated[tuple[_Statement, ...], msgspec.Meta(min_length=1, max_length=limits.STATEMENTS)]
_Comment = Annotated[str, msgspec.Meta(min_length=1, max_length=limits.NOTE_LENGTH)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=MOST_TO_COMPLETE)]


class SyllabusOutline(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A syllabus apart from any workshop, as a campaign file holds it. The defaults ask for nothing."""

    least_length: Annotated[int, msgspec.Meta(ge=0, le=limits.MOST_LEAST_LENGTH)] = 0
    sessions_to_complete: _Count = 0
    activities_to_complete: _Count = 0
    evaluation_statements: _Statements = tuple(STATEMENTS.values())
    asks_confidence: bool = False
    confidence_statements: _Statements = CONFIDENCE_STATEMENTS
    saved_comments: Annotated[tuple[_Comment, ...], msgspec.Meta(max_length=limits.SAVED_COMMENTS)] = ()


# Completing asks for no homework, because a room may have neither phones nor the time for it.
FOR_NEW_WORKSHOPS = SyllabusOutline(least_length=40, sessions_to_complete=3, asks_confidence=True)

_STATEMENT_FIELDS = ("evaluation_statements", "confidence_statements")


def syllabus_of(workshop_id: int) -> Syllabus:
    """A workshop that has never had one set gets the defaults, unsaved."""
    return Syllabus.objects.filter(pk=workshop_id).first() or _row(workshop_id, SyllabusOutline())


def outline_syllabus(workshop_id: int) -> SyllabusOutline | None:
    if (syllabus := Syllabus.objects.filter(pk=workshop_id).first()) is None:
        return None
    fields = {name: getattr(syllabus, name) for name in SyllabusOutline.__struct_fields__}
    return msgspec.convert(
        fields | {name: statements_in(fields[name]) for name in _STATEMENT_FIELDS}, SyllabusOutline
    )


def syllabus_to_repeat(workshop_id: int) -> SyllabusOutline:
    """For the next run. A workshop from release 1.0 asks for nothing, and so gets what a new one would."""
    outline = outline_syllabus(workshop_id) or SyllabusOutline()
    # Saving a comment stores a syllabus too, though nobody has chosen what it asks for.
    if msgspec.structs.replace(outline, saved_comments=()) == SyllabusOutline():
        return msgspec.structs.replace(FOR_NEW_WORKSHOPS, saved_comments=outline.saved_comments)
    return outline


def add_syllabus(workshop_id: int, outline: SyllabusOutline) -> None:
    _row(workshop_id, outline).save()


@contextmanager
def changing(workshop_id: int) -> Iterator[Syllabus]:
    """The syllabus as it is now, held against other writers. Pass it to `store`."""
    with transaction.atomic():
        lock_workshop(workshop_id)
        yield syllabus_of(workshop_id)


def store(syllabus: Syllabus) -> None:
    before = syllabus_of(syllabus.pk)
    asked = (line for name in _STATEMENT_FIELDS for line in statements_in(getattr(before, name)))
    syllabus.former_statements = list(dict.fromkeys([*before.former_statements, *asked]))
    syllabus.save()


def save_comment(workshop_id: int, text: str) -> None:
    with changing(workshop_id) as syllabus:
        if text in syllabus.saved_comments:
            return
        if len(syllabus.saved_comments) >= limits.SAVED_COMMENTS:
            raise Refused(f"There are already {limits.SAVED_COMMENTS} saved comments. Remove one first.")
        syllabus.saved_comments.append(text)
        store(syllabus)


def forget_comment(workshop_id: int, text: str) -> None:
    with changing(workshop_id) as syllabus:
        if text in syllabus.saved_comments:
            syllabus.saved_comments.remove(text)
            store(syllabus)


def _row(workshop_id: int, outline: SyllabusOutline) -> Syllabus:
    fields = msgspec.structs.asdict(outline) | {"saved_comments": list(outline.saved_comments)}
    return Syllabus(
        workshop_id=workshop_id, **fields | {name: "\n".join(fields[name]) for name in _STATEMENT_FIELDS}
    )
