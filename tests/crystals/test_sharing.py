"""Who reads what: reflections, the blog, links, comments and attachments."""

import errno

import pytest
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from crystals import ledger, limits
from crystals.amounts import Amounts
from crystals.models import Comment
from tests.crystals.factories import CommentFactory, SubmissionFactory, picture
from tests.workshops.factories import MembershipFactory


@pytest.fixture
def files(settings):
    return lambda: [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def test_a_reflection_is_private_until_shared_and_can_be_unshared(writer, classmate):
    for version, box in enumerate([{}, {"shared": "on"}, {}]):
        writer.hand_in("reading", text="My own thought", version=version, **box)
        assert ("My own thought" in classmate.get("workshop_blog").text) == bool(box)
        assert classmate.get("submission", writer.work).status_code == (200 if box else 404)
    assert classmate.post("submission", writer.work, text="Hello").status_code == 404


@pytest.mark.parametrize(("activity", "page"), [("blog", "workshop_blog"), ("link", "workshop_links")])
def test_hiding_takes_work_from_classmates_until_a_facilitator_shows_it(
    writer, classmate, guide, activity, page
):
    writer.hand_in(activity, title="Unkind")
    guide.post("submission_hide", writer.work)
    writer.post("submission_edit", writer.work, title="Unkind", text="Edited", url="example.org", version=1)
    assert "Unkind" not in classmate.get(page).text
    assert classmate.get("submission", writer.work).status_code == 404
    assert "Hidden by a facilitator" in writer.get("submission", writer.work).text
    guide.post("submission_hide", writer.work, show="")
    assert "Unkind" in classmate.get(page).text


def test_a_comment_is_kept_once_and_can_be_hidden_and_deleted(writer, classmate, guide):
    writer.hand_in("blog")
    for _ in "12":
        classmate.post("submission", writer.work, text="Nonsense!")
    comment = Comment.objects.get()
    assert "Nonsense!" in writer.get("submission", writer.work).text
    guide.post("comment_hide", comment)
    assert "Nonsense!" not in writer.get("submission", writer.work).text
    assert "1 comment" not in writer.get("workshop_blog").text
    classmate.post("comment_delete", comment)
    assert not Comment.objects.exists()


def test_the_blog_shows_only_its_own_workshop(writer):
    SubmissionFactory(activity="blog", title="Elsewhere", shared=True)
    assert "Nothing here yet" in writer.get("workshop_blog").text


def test_a_file_is_for_those_who_may_read_the_work(writer, classmate, guide):
    writer.hand_in("challenge", attachment=picture())
    assert b"".join(guide.get("submission_file", writer.work).streaming_content) == picture().read()
    assert classmate.get("submission_file", writer.work).status_code == 404
    writer.hand_in("challenge", shared="on", version=1)
    shown = classmate.get("submission_file", writer.work)
    assert shown["Content-Type"] == "image/png" and shown.getvalue()
    guide.post("submission_hide", writer.work)
    assert classmate.get("submission_file", writer.work).status_code == 404


@pytest.mark.parametrize("name", ["page.html", "drawing.svg", "not really.png", '計画 "final".pdf'])
def test_what_is_no_picture_is_only_downloaded(writer, name):
    writer.hand_in("challenge", attachment=SimpleUploadedFile(name, b"<svg><script>alert(1)</script></svg>"))
    answer = writer.get("submission_file", writer.work)
    assert answer["Content-Type"] == "application/octet-stream" and answer.getvalue()
    assert answer["Content-Disposition"].startswith("attachment")


def test_too_large_a_file_is_refused_and_the_text_kept(writer, files):
    large = SimpleUploadedFile("film.mp4", bytes(limits.ATTACHMENT_BYTES + 1))
    refusal = writer.hand_in("challenge", attachment=large, text="My design")
    assert "over 20 MB" in refusal.text and "My design" in refusal.text and files() == []


def test_no_file_is_left_behind(writer, files, django_capture_on_commit_callbacks):
    for form, left in [
        ({"attachment": picture()}, 1),
        ({"attachment": picture()}, 1),
        ({"attachment": picture("better.png"), "version": 1}, 1),
        ({"attachment": picture("stale.png"), "version": 1}, 1),
        ({"drop_attachment": "on", "version": 2}, 0),
    ]:
        with django_capture_on_commit_callbacks(execute=True):
            writer.hand_in("challenge", **form)
        assert len(files()) == left
    assert writer.work.attachment_name == ""


def test_a_full_disk_stores_nothing_by_halves_and_gives_the_words_back(writer, files, monkeypatch):
    save = FileSystemStorage._save

    def run_out_of_room(storage, name, content):
        save(storage, name, content)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(FileSystemStorage, "_save", run_out_of_room)
    writer.client.raise_request_exception = False
    refusal = writer.hand_in("challenge", attachment=picture(), text="My design")
    assert "disk is full" in refusal.text and "My design" in refusal.text
    assert (writer.work, files()) == (None, [])


def test_no_page_asks_more_of_the_database_for_more_people(writer, guide, cast):
    writer.hand_in("blog")

    def add_people(count):
        for person in MembershipFactory.create_batch(count, workshop=cast.workshop, user=None):
            ledger.pay(person, Amounts(attack=person.pk % 3), "Won", "battle:1")
            CommentFactory(submission=writer.work, membership=person)
            for activity in ("blog", "link"):
                SubmissionFactory(membership=person, topic=cast.topic, activity=activity, shared=True)

    def queries():
        pages = [("topic_list",), ("topic", cast.topic), ("workshop_blog",), ("workshop_links",)]
        pages += [("submission", writer.work), ("submission_review", writer.work), ("crystal_catch_up",)]
        with CaptureQueriesContext(connection) as captured:
            assert {guide.get(*page).status_code for page in pages} == {200}
        return len(captured)

    add_people(2)
    few = queries()
    add_people(10)
    assert queries() == few
