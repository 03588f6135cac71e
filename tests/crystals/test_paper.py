"""Paper work that was entered for the wrong person."""

import io
import zipfile

import pytest
from django.core.files.storage import default_storage

from crystals import evaluations, progress
from crystals.amounts import Amounts
from crystals.models import Status, Submission
from goblin_site.personal_data.download import write_archive
from tests.crystals.factories import picture

SECRET = "A private doubt"


@pytest.fixture
def enter(guide, writer):
    def on_the_writers_row(activity="challenge", **form):
        guide.post("member_work", writer.membership, writer.topic, activity, text=SECRET, **form)
        return writer.work

    return on_the_writers_row


def correct(guide, work, **form):
    return guide.post("paper_correct", work.membership, work, **form)


def test_moving_takes_the_words_the_file_and_the_crystals_once(enter, guide, writer, classmate):
    work = enter(attachment=picture())
    for _ in "12":
        assert correct(guide, work, owner=classmate.membership.pk).status_code == 302
    assert (writer.work, writer.crystals, classmate.crystals) == (None, Amounts(), Amounts(2, 2, 2, 2))
    assert SECRET in classmate.get("submission", work).text
    assert classmate.get("submission_file", work).status_code == 200
    assert (
        writer.get("submission", work).status_code == writer.get("submission_file", work).status_code == 404
    )
    assert "by mistake" in writer.get("workshop_home").text


@pytest.mark.parametrize("activity", ["video", "link", "evaluation"])
def test_after_removal_ones_own_work_pays_at_once(enter, guide, writer, activity):
    work = enter(activity)
    paid = writer.crystals
    correct(guide, work, remove="")
    guide.post("award_restore", work.award)
    assert (writer.work, writer.crystals) == (None, Amounts())
    writer.hand_in(activity)
    assert (writer.work.status, writer.crystals) == (Status.DONE, paid)


def test_removal_deletes_the_file(enter, guide, django_capture_on_commit_callbacks):
    work = enter(attachment=picture())
    with django_capture_on_commit_callbacks(execute=True):
        correct(guide, work, remove="")
    assert not default_storage.exists(work.attachment.name)


def test_it_can_be_moved_back_and_after_a_revoke(enter, guide, writer, classmate):
    guide.decide(enter("video"), "revoke", "Wrong row")
    correct(guide, writer.work, owner=classmate.membership.pk)
    assert (classmate.work.status, classmate.work.feedback) == (Status.DONE, "")
    correct(guide, classmate.work, owner=writer.membership.pk)
    assert (writer.crystals, classmate.crystals) == (Amounts(attack=1), Amounts())


def test_a_move_never_replaces_work_and_needs_a_person(enter, guide, writer, classmate):
    classmate.hand_in("video")
    work = enter("video")
    assert "has already handed" in correct(guide, work, owner=classmate.membership.pk).text
    assert "Choose whose" in correct(guide, work).text
    assert writer.work == work


def test_work_handed_in_through_the_site_cannot_be_taken(guide, writer):
    writer.hand_in("video")
    correct(guide, writer.work, remove="")
    assert writer.work and writer.crystals


def test_what_the_wrong_person_typed_stays_theirs(enter, guide, writer, classmate):
    writer.post("draft_save", writer.topic, "video", text="Half a thought")
    correct(guide, enter("video"), owner=classmate.membership.pk)
    assert "Half a thought" in writer.get("activity", writer.topic, "video").text
    work = enter("reading")
    writer.hand_in("reading", text="All my own", version=1)
    assert "cannot be moved" in correct(guide, work, owner=classmate.membership.pk).text
    correct(guide, work, remove="")
    page = writer.get("activity", writer.topic, "reading").text
    assert "All my own" in page and SECRET not in page


def test_a_post_of_ones_own_is_paid_when_the_paper_one_goes(enter, guide, writer):
    work = enter("blog")
    writer.hand_in("blog")
    correct(guide, work, remove="")
    assert writer.crystals == writer.work.award.amounts == Amounts(1, 1, 1, 1)


def test_once_revoked_only_facilitators_can_read_it(enter, guide, writer):
    work = enter(attachment=picture("her-scan.png"))
    guide.post("award_revoke", work.award, reason="Wrong row")
    form = writer.client.get(writer.url("submission", work), follow=True).text
    stale = writer.hand_in("challenge", text="Mine", url="").text
    download = io.BytesIO()
    write_archive(writer.membership.user, download)
    with zipfile.ZipFile(download) as archive:
        seen = form + stale + archive.read("data.json").decode() + " ".join(archive.namelist())
    assert "Wrong row" in form and SECRET not in seen and "her-scan" not in seen
    assert writer.get("submission_file", work).status_code == 404
    assert SECRET in guide.get("submission", work).text


def test_ones_own_work_then_replaces_all_of_it(enter, guide, writer):
    guide.decide(enter(attachment=picture(), url=""), "revoke", "Wrong row")
    writer.hand_in("challenge", text="Mine", url="", version=1)
    work = writer.work
    assert (work.status, work.text, bool(work.attachment), work.entered_by) == (
        "waiting",
        "Mine",
        False,
        None,
    )
    assert SECRET not in writer.get("submission", work).text


def test_a_revoked_link_from_paper_leaves_the_shared_list(enter, guide, writer, classmate):
    guide.decide(enter("link", url="example.org/hers"), "revoke", "Wrong row")
    assert "example.org" not in classmate.get("workshop_links").text + writer.get("workshop_home").text


def test_an_evaluation_sent_after_its_paper_tick_is_counted_once(enter, writer):
    enter("evaluation")
    assert "ticked this off" in writer.get("activity", writer.topic, "evaluation").text
    for _ in "12":
        writer.hand_in("evaluation")
    assert (evaluations.results(writer.topic).sealed, writer.crystals) == (1, Amounts(speed=1))
    assert "Only the first one counts" in writer.get("topic", writer.topic).text


def test_a_revoked_tick_leaves_the_evaluation_to_do(enter, guide, writer):
    guide.post("award_revoke", enter("evaluation").award, reason="Wrong row")
    assert progress.still_open(writer.membership)[0].to_do[0].activity == "evaluation"
    writer.hand_in("evaluation")
    assert (Submission.objects.get().status, writer.crystals) == (Status.DONE, Amounts(speed=1))
