"""What only the facilitators see of a discussion: what to do now, and every answer. Nothing here writes."""

from datetime import datetime, timedelta
from functools import cached_property

from discussions.flow import Move, Part, step_back, step_onward
from discussions.kinds import AnswerForm
from discussions.models import Answer
from discussions.results import Note, results_for
from discussions.screens import Room

# The list is drawn again as answers arrive, so a hall's is cut to what someone could read.
MOST_LISTED = 40


class Desk:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.onward = step_onward(room.discussion, room.questions)
        self.back = step_back(room.discussion, room.questions, room.has_battle)

    @property
    def onward_label(self) -> str:
        if self.onward is None:
            return "Wrap up"
        is_first = self.onward.move == Move.ASK and self.room.asking is None
        return "First question" if is_first else self.onward.move.label

    @property
    def cue(self) -> str:
        """A line for someone who has never led a discussion."""
        asking, part = self.room.asking, self.room.discussion.part
        if asking is None:
            return "Ask what people notice, and where the battle turned." if self.room.has_battle else ""
        if part == Part.PAIR:
            return "Let the groups talk, and listen in."
        if not asking.revealed and asking.is_poll and self.room.has_no_phones:
            return "Read it aloud, and count the hands."
        if not asking.revealed:
            return "Read it aloud, and wait until most have answered."
        if part == Part.THINK:
            return "Read it aloud, and keep the minute silent."
        if asking.form == AnswerForm.WRITTEN and self.room.has_no_phones:
            return "Read it aloud, and type what people say."
        if asking.form == AnswerForm.WRITTEN:
            return "Let people upvote, then talk about the top few."
        if asking.repeats_id:
            return "Ask who changed their mind, and why."
        if asking.is_poll:
            return "Ask someone from each side for their reasons."
        return "Ask a few groups what they said." if part else "Read it aloud, and allow a silence."

    @property
    def due_at(self) -> datetime | None:
        """When this question's minutes are up."""
        question = self.room.asking.question if self.room.asking else None
        return self.room.discussion.shown_at + timedelta(minutes=question.minutes) if question else None

    @cached_property
    def _all_notes(self) -> list[Note]:
        if not self.room.asking or self.room.asking.is_poll:
            return []
        return results_for(self.room.rounds, for_facilitator=True)[0].wall

    @cached_property
    def notes(self) -> list[Note]:
        """Those that wait, then the wall from its page on show, then the hidden."""
        waiting, shown, hidden = (
            [note for note in self._all_notes if note.status == status]
            for status in (Answer.Status.WAITING, Answer.Status.SHOWN, Answer.Status.HIDDEN)
        )
        if len(shown) > MOST_LISTED:
            on_show = self.room.wall.notes
            start = shown.index(on_show[0]) if on_show and on_show[0] in shown else 0
            shown = shown[start : start + MOST_LISTED]
        return [*waiting[:MOST_LISTED], *shown, *hidden]

    @property
    def unlisted(self) -> int:
        return len(self._all_notes) - len(self.notes)

    @property
    def waiting(self) -> list[int]:
        return [note.id for note in self.notes if note.status == Answer.Status.WAITING]
