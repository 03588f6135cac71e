"""A session's record to take away."""

from collections.abc import Iterator

from django.utils import timezone

from characters.spreadsheets import Cell, Table
from discussions.debrief.chart import charts_of
from discussions.debrief.evidence import exhibit_of
from discussions.keeping.record import Record
from discussions.kinds import AnswerForm, Evidence
from discussions.models import Answer, Asking
from discussions.results import Note, Result, results_for
from workshops.models import Session

HEADINGS = ["Number", "Question", "Form", "Vote", "Answer", "Count", "Upvotes", "Name", "Shown to the room"]


def record_as_text(record: Record) -> str:
    return "\n\n".join(filter(None, _paragraphs(record))) + "\n"


def _heading(text: str, rule: str = "-") -> str:
    return f"{text}\n{rule * len(text)}"


def _paragraphs(record: Record) -> Iterator[str]:
    session = record.session
    when = f"{timezone.localtime(session.starts_at):%Y-%m-%d %H:%M}" if session.starts_at else ""
    yield _heading(session.topic.title, "=")
    yield ", ".join(filter(None, (session.workshop.name, when, session.place)))
    for title, texts in (
        ("Notes for the group", [record.note]),
        ("Learning outcomes", [session.topic.outcomes]),
        ("The story", [*record.story, record.ending]),
        ("How the battle went", list(_battles(record))),
        ("The discussion", list(_discussion(record))),
        ("Questions to think about", [f"- {question.text}" for question in record.unasked]),
    ):
        if any(texts):
            yield from (_heading(title), *texts)


def _battles(record: Record) -> Iterator[str]:
    for party, chart in zip(record.parties, charts_of([each.course for each in record.parties]), strict=True):
        lines = [f"{party.battle.name}: {party.battle.get_result_display() or 'Still fighting'}"]
        for each in chart.rounds:
            health = f"The party had {each.party_health} health left, and the foes {each.foes_health}."
            lines.append(" ".join([f"Round {each.number}.", *(it.text for it in each.moments), health]))
        yield "\n".join(lines)


def _discussion(record: Record) -> Iterator[str]:
    for number, result in enumerate(record.results, start=1):
        asking = result.asking
        yield f"{number}. {asking.text}"
        if asking.evidence:
            for party, found in exhibit_of(Evidence(asking.evidence), record.parties).panels:
                yield "\n".join(filter(None, [party.name, *found.lines])) if found else ""
        if result.tallies:
            counts = (", then ".join(str(bar.count) for bar in bars) for _, bars in result.rows)
            yield "\n".join(
                f"- {label}: {count}" for label, count in zip(_labels(asking), counts, strict=True)
            )
        yield "\n".join(f"- {_one_line(note)}" for note in result.wall)


def _one_line(note: Note) -> str:
    about = ", ".join(filter(None, (note.name, f"+{note.votes}" if note.votes else "")))
    return " ".join(note.text.split()) + (f" ({about})" if about else "")


def _labels(asking: Asking) -> list[str]:
    if asking.form == AnswerForm.CHOICE:
        return asking.labels
    return [
        f"{point} ({label})" if label else str(point) for point, label in enumerate(asking.labels, start=1)
    ]


def answers_table(session: Session) -> Table:
    """For facilitators, so it also has what the room was not shown. A poll is counts, and names nobody."""
    askings = list(session.askings.all())
    rows: list[list[Cell]] = []
    for number, result in enumerate(results_for(askings, for_facilitator=True), start=1):
        asking = result.asking
        shown = [each.revealed for each in askings if asking.pk in (each.pk, each.repeats_id)]
        answers = list(_answer_rows(result, shown)) or [[None] * 6]
        rows += [[number, asking.text, asking.get_form_display(), *answer] for answer in answers]
    return Table("Discussion", HEADINGS, rows)


def _answer_rows(result: Result, shown: list[bool]) -> Iterator[list[Cell]]:
    for vote, tally in enumerate(result.tallies):
        for label, bar in zip(_labels(result.asking), tally.bars, strict=True):
            yield [vote + 1, label, bar.count, None, None, "Yes" if shown[vote] else "No"]
    for note in result.wall:
        name = note.name or ("The room" if note.from_room else "Anonymous")
        is_shown = any(shown) and note.status == Answer.Status.SHOWN
        yield [None, note.text, 1, note.votes, name, "Yes" if is_shown else "No"]
