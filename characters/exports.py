"""A workshop's progress, submissions and evaluations as tables. No evaluation is tied to a name."""

from django.utils import timezone

from characters.completion import Requirement
from characters.grid import Row, grid_of
from characters.spreadsheets import Cell, Table
from crystals import evaluations
from crystals.assignments import assignment_in
from crystals.models import Submission
from crystals.syllabus import syllabus_of
from workshops.models import Workshop

_PERSON = ["Name", "Email", "Hero", "Class", "Level", "Attack", "Defense", "Magic", "Speed"]
_TOTALS = ["Crystals won", "Crystals to assign", "Sessions attended", "Activities done", "Falling behind"]
_ATTENDED = {True: "Present", False: "Absent", None: ""}


def progress_table(workshop: Workshop) -> Table:
    grid = grid_of(workshop)
    by_topic = [
        f"{number}. {topic.title}: {column}"
        for number, (topic, activities) in enumerate(grid.columns, start=1)
        for column in ["Attendance", *(activity.label for activity in activities)]
    ]
    required = Requirement.of(syllabus_of(workshop.pk), grid.topics)
    rows = [[*_progress_row(row), "Yes" if required.is_met_by(row) else "No"] for row in grid.rows]
    return Table("Progress", [*_PERSON, *_TOTALS, *by_topic, "Completed"], rows)


def _progress_row(row: Row) -> list[Cell]:
    cells: list[Cell] = [row.membership.name, row.membership.address]
    if hero := row.hero:
        cells += [hero.name, hero.character_class.name, hero.level, *hero.ratings.as_tuple()]
    cells += [None] * (len(_PERSON) - len(cells))
    cells += [row.crystals.total, row.crystals.unassigned, row.sessions_attended, row.activities_done]
    cells.append(". ".join(row.concerns))
    for record in row.records:
        cells.append(_ATTENDED[record.attended])
        cells += [status.label if status else "" for status in record.work.values()]
    return cells


def submissions_table(workshop: Workshop) -> Table:
    members = workshop.memberships.active().select_related("user", "invitation").in_bulk()
    topics = workshop.topics.only("title", "workshop", "videos", "activity_changes").in_bulk()
    submissions = Submission.objects.written().filter(membership__in=workshop.memberships.active())
    headings = [
        "Name", "Email", "Topic", "Activity", "Status", f"Handed in ({workshop.time_zone})",
        "Title", "Link", "File", "Feedback", "Text",
    ]  # fmt: skip
    rows: list[list[Cell]] = [
        [
            members[work.membership_id].name,
            members[work.membership_id].address,
            topics[work.topic_id].title,
            str(assignment_in(topics[work.topic_id], work.activity).label),
            work.get_status_display(),
            timezone.localtime(work.created_at, workshop.zone),
            work.title,
            work.url,
            work.attachment_name,
            work.feedback,
            work.text,
        ]
        for work in submissions.order_by("membership__name", "membership", "topic__position", "created_at")
        # Someone may have joined and written between the queries.
        if work.membership_id in members and work.topic_id in topics
    ]
    return Table("Submissions", headings, rows)


def evaluations_table(workshop: Workshop) -> Table:
    """Only what the evaluations page shows: nothing that is sealed or held back."""
    rows: list[list[Cell]] = []
    for number, topic in enumerate(workshop.topics.all(), start=1):
        results, title = evaluations.results(topic), f"{number}. {topic.title}"
        for chart in results.charts:
            rows.append([title, chart.statement, chart.answered, *(bar.count for bar in chart.bars), None])
        for question, answers in results.comments:
            rows += [[title, question, None, *[None] * len(evaluations.SCALE), each] for each in answers]
    headings = ["Topic", "Statement or question", "Answers", *evaluations.SCALE[::-1], "Comment"]
    return Table("Evaluations", headings, rows)
