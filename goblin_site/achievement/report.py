"""A report's figures. They are counts of people and of work, with no name and nobody's words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db import models

from characters.completion import Requirement, has_joined
from characters.grid import Grid, Row, grid_of
from characters.spreadsheets import Cell, Table
from crystals import confidence, evaluations
from crystals.models import Status, Survey
from crystals.syllabus import syllabus_of
from workshops.models import Workshop


class Section(models.TextChoices):
    SUMMARY = "summary", "In brief"
    ATTENDANCE = "attendance", "Attendance"
    WORK = "work", "Work handed in"
    STATEMENTS = "statements", "Evaluations, by statement"
    TOPICS = "topics", "Evaluations, by topic"
    CONFIDENCE = "confidence", "Confidence, before and after"


class Figure(NamedTuple):
    section: Section
    item: str
    amount: int
    out_of: int
    # Which of the two surveys, for a figure of confidence.
    survey: Survey | None = None

    @property
    def percent(self) -> int:
        return round(100 * self.amount / self.out_of)


@dataclass(frozen=True)
class Report:
    workshop: Workshop
    # The days of its first and last sessions, by its own clock.
    days: tuple[date, date] | None
    participants: int
    required: Requirement
    figures: list[Figure]


class Line(NamedTuple):
    """One item, with its figures in each of the workshops that stand side by side."""

    item: str
    cells: list[list[Figure]]


def report_on(workshop: Workshop) -> Report:
    grid = grid_of(workshop)
    rows = [row for row in grid.rows if has_joined(row)]
    required = Requirement.of(syllabus_of(workshop.pk), grid.topics)
    figures = [*_attendance(grid, rows), *_work(grid, rows), *_evaluations(grid), *_confidence(workshop)]
    summary = [
        Figure(Section.SUMMARY, "Joined, of those on the list", len(rows), len(grid.rows)),
        Figure(Section.SUMMARY, "Completed", sum(map(required.is_met_by, rows)), len(rows)),
        _total("Attendance, over all sessions held", figures, Section.ATTENDANCE),
        _total("Activities handed in, of those set", figures, Section.WORK),
        _total("Evaluation answers that agree", figures, Section.STATEMENTS),
    ]
    starts = sorted(each.starts_at for each in workshop.sessions.all() if each.starts_at)
    days = [moment.astimezone(workshop.zone).date() for moment in starts]
    shown = [figure for figure in summary + figures if figure.out_of]
    return Report(workshop, (days[0], days[-1]) if days else None, len(rows), required, shown)


def side_by_side(reports: Sequence[Report]) -> dict[Section, list[Line]]:
    lines: dict[Section, dict[str, Line]] = {section: {} for section in Section}
    for column, report in enumerate(reports):
        for figure in report.figures:
            blank = Line(figure.item, [[] for _ in reports])
            lines[figure.section].setdefault(figure.item, blank).cells[column].append(figure)
    return {section: list(found.values()) for section, found in lines.items()}


def report_table(reports: Sequence[Report]) -> Table:
    rows: list[list[Cell]] = [
        [
            *(report.workshop.name, report.days and report.days[0].isoformat()),
            *(figure.section.label, figure.item, figure.survey and figure.survey.label),
            *(figure.amount, figure.out_of, figure.percent),
        ]
        for report in reports
        for figure in report.figures
    ]
    headings = ["Workshop", "First session", "Section", "Item", "Survey", "Count", "Out of", "Percent"]
    return Table("Report", headings, rows)


def _total(item: str, figures: list[Figure], section: Section) -> Figure:
    parts = [figure for figure in figures if figure.section == section]
    return Figure(
        Section.SUMMARY, item, sum(each.amount for each in parts), sum(each.out_of for each in parts)
    )


def _title(grid: Grid, place: int) -> str:
    return f"{place + 1}. {grid.topics[place].title}"


def _attendance(grid: Grid, rows: list[Row]) -> Iterator[Figure]:
    for place in range(len(grid.topics)):
        if present := sum(bool(row.records[place].attended) for row in rows):
            yield Figure(Section.ATTENDANCE, _title(grid, place), present, len(rows))


def _work(grid: Grid, rows: list[Row]) -> Iterator[Figure]:
    """An activity that is no longer offered counts only for those who did it."""
    for place, (topic, activities) in enumerate(grid.columns):
        cells = [(each, row.records[place].work[each]) for row in rows for each in activities]
        statuses = [status for activity, status in cells if activity.is_offered or status]
        handed_in = sum(status not in (None, Status.REVOKED) for status in statuses)
        if topic.is_open or handed_in:
            yield Figure(Section.WORK, _title(grid, place), handed_in, len(statuses))


def _evaluations(grid: Grid) -> Iterator[Figure]:
    """Sums of charts that are already shown, so taking one figure from another reveals nothing new."""
    agreed, answered = Counter[str](), Counter[str]()
    by_topic = []
    for place, topic in enumerate(grid.topics):
        charts = evaluations.results(topic).charts
        agreed.update({chart.statement: chart.agreed for chart in charts})
        answered.update({chart.statement: chart.answered for chart in charts})
        sums = sum(chart.agreed for chart in charts), sum(chart.answered for chart in charts)
        by_topic.append(Figure(Section.TOPICS, _title(grid, place), *sums))
    yield from (Figure(Section.STATEMENTS, text, agreed[text], count) for text, count in answered.items())
    yield from by_topic


def _confidence(workshop: Workshop) -> Iterator[Figure]:
    for survey in Survey:
        for chart in confidence.results(workshop, survey).charts:
            yield Figure(Section.CONFIDENCE, chart.statement, chart.agreed, chart.answered, survey)
