"""The grid, who is falling behind, and the exports."""

import csv
import io
import zipfile
from datetime import UTC, datetime

import openpyxl
import pytest
from django.urls import reverse
from django.utils import timezone
from python_calamine import load_workbook

from characters.grid import grid_of
from crystals.activities import Activity
from tests.characters.factories import CharacterFactory
from tests.characters.workshop import win, work
from tests.workshops.factories import MembershipFactory, SessionFactory, TopicFactory
from workshops.models import Attendance, Membership, Workshop


@pytest.fixture(autouse=True)
def as_facilitator(cast, client):
    client.force_login(cast.facilitator.user)


def concerns(cast):
    return {row.membership: row.concerns for row in grid_of(cast.workshop).behind}


def test_a_square_shows_the_state_and_opens_the_work(cast, client):
    work(cast.participant, cast.topic, Activity.BLOG, status="waiting")
    url = reverse("member_work", args=[cast.workshop.pk, cast.participant.pk, cast.topic.pk, "blog"])
    page = client.get(reverse("progress", args=[cast.workshop.pk])).text
    assert f'class="mark waiting" href="{url}"' in page


def test_a_name_in_the_grid_stays_text(cast, client):
    MembershipFactory(workshop=cast.workshop, name='"><b>Bold')
    page = client.get(reverse("progress", args=[cast.workshop.pk])).text
    assert "<b>Bold" not in page and "&lt;b&gt;Bold" in page


def test_the_grid_leaves_out_facilitators_and_removed_people(cast):
    Membership.objects.filter(pk=cast.classmate.pk).update(removed_at=timezone.now())
    assert [row.membership for row in grid_of(cast.workshop).rows] == [cast.participant]


@pytest.mark.parametrize(
    ("usual", "own", "behind"), [(4, 0, False), (5, 0, True), (20, 10, False), (20, 9, True)]
)
def test_under_half_the_usual_crystals_is_behind(cast, usual, own, behind):
    win(cast.classmate, attack=usual)
    win(MembershipFactory(workshop=cast.workshop), attack=90)
    win(cast.participant, attack=own)
    assert concerns(cast) == ({cast.participant: ["Under half the usual crystals"]} if behind else {})


def test_missing_the_last_two_sessions_held_is_behind(cast):
    second, third, _ = (
        SessionFactory(topic=TopicFactory(workshop=cast.workshop, opened=False)) for _ in "123"
    )
    for session, expected in [
        (cast.session, {}),
        (second, {cast.participant: ["Missed the last two sessions"]}),
    ]:
        Attendance.objects.create(session=session, membership=cast.classmate)
        assert concerns(cast) == expected
    Attendance.objects.create(session=third, membership=cast.participant)
    assert concerns(cast) == {}


def test_nothing_handed_in_by_the_second_topic_is_behind(cast):
    work(cast.classmate, cast.topic, status="waiting")
    assert concerns(cast) == {}
    TopicFactory(workshop=cast.workshop)
    assert concerns(cast) == {cast.participant: ["Nothing handed in yet"]}


@pytest.fixture
def download(cast, client):
    return lambda table, extension: client.get(reverse("export", args=[cast.workshop.pk, table, extension]))


@pytest.fixture(params=["csv", "xlsx"])
def exported(request, download):
    def exported(table):
        content = download(table, request.param).content
        if request.param == "csv":
            assert content.startswith(b"\xef\xbb\xbf")
            headings, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        else:
            headings, *rows = load_workbook(io.BytesIO(content)).get_sheet_by_index(0).to_python()
        return [dict(zip(headings, row, strict=True)) for row in rows]

    return exported


def test_progress_has_each_person_s_hero_attendance_and_work(cast, exported):
    person = MembershipFactory(workshop=cast.workshop, name='Aaå "Zoë" O\'Neill, 李 🦔')
    CharacterFactory(membership=person)
    win(person, magic=3, unassigned=1)
    work(person, cast.topic, Activity.EVALUATION)
    Attendance.objects.create(session=cast.session, membership=person)

    row = next(row for row in exported("progress") if row["Email"] == person.user.email)

    assert row["Name"] == person.name
    assert [int(row[column]) for column in ("Level", "Magic", "Crystals won")] == [23, 8, 4]
    topic = [row[f"1. {cast.topic.title}: {column}"] for column in ("Attendance", "Evaluation", "Challenge")]
    assert topic == ["Present", "Done", ""]


def test_submissions_hold_the_words_in_local_time_and_no_evaluations(cast, exported):
    Workshop.objects.update(time_zone="Asia/Tokyo")
    text = '<r>Two lines,\n"quoted" & مرحبا</r>'
    work(cast.participant, cast.topic, text=text, created_at=datetime(2030, 1, 1, 20, 30, tzinfo=UTC))
    work(cast.participant, cast.topic, Activity.EVALUATION)
    work(cast.outsider, TopicFactory(workshop=cast.outsider.workshop), text="Elsewhere")

    [row] = exported("submissions")

    assert row["Text"] == text
    assert str(row["Handed in (Asia/Tokyo)"]).startswith("2030-01-02 05:30")


@pytest.mark.parametrize("text", ["w" * 50_000, "a" + "🦔" * 49_999], ids=["letters", "emoji"])
def test_a_text_too_long_for_one_cell_continues_in_the_next(cast, exported, text):
    work(cast.participant, cast.topic, text=text)
    [row] = exported("submissions")
    parts = [cell for heading, cell in row.items() if heading.startswith("Text")]
    assert "".join(parts) == text
    assert all(len(part.encode("utf-16-le")) // 2 <= 32_767 for part in parts)


@pytest.mark.parametrize("text", ["a;=1+1;b", "a\n=1+1", 'a;"=1+1', "a; @SUM(A1)", "a\r\n-1+1"])
def test_no_cell_runs_as_a_formula_where_excel_splits_at_semicolons(cast, download, text):
    work(cast.participant, cast.topic, text=text)
    content = download("submissions", "csv").content.decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(content, newline=""), delimiter=";") for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(("=", "+", "-", "@"))]
    assert list(csv.reader(io.StringIO(content, newline="")))[1][-1].replace("'", "") == text


def test_text_wraps_in_a_workbook(cast, download):
    work(cast.participant, cast.topic, text="Long words " * 50)
    sheet = openpyxl.load_workbook(io.BytesIO(download("submissions", "xlsx").content)).active
    assert sheet.cell(2, sheet.max_column).alignment.wrap_text


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1+1", "\t=1+1", "{=1+1}"])
def test_no_cell_runs_as_a_formula(cast, download, text):
    work(cast.participant, cast.topic, text=text)

    cell = list(csv.reader(io.StringIO(download("submissions", "csv").content.decode())))[1][-1]
    assert cell == (text if text.startswith("{") else "'" + text)

    book = download("submissions", "xlsx").content
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml")
    assert load_workbook(io.BytesIO(book)).get_sheet_by_index(0).to_python()[1][-1] == text


def test_any_workshop_name_makes_a_file_name(download):
    Workshop.objects.update(name='Jeux/"été"\r\n')
    assert "jeux%C3%A9t%C3%A9-progress-" in download("progress", "csv")["Content-Disposition"]
