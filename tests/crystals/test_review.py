import pytest

from crystals import progress, review
from crystals.amounts import Amounts
from crystals.models import Status
from tests.crystals.factories import picture
from tests.workshops.factories import MembershipFactory


def test_a_workshop_may_ask_for_approval_first(approval, writer, guide):
    writer.hand_in("video")
    assert (writer.work.status, writer.crystals) == (Status.WAITING, Amounts())
    guide.decide(writer.work, "approve")
    guide.decide(writer.work, "approve")
    assert (writer.work.status, writer.crystals) == (Status.DONE, Amounts(attack=1))


def test_two_approved_links_pay_once(approval, writer, guide):
    writer.hand_in("link")
    writer.hand_in("link", url="example.org/other")
    for work in writer.membership.submissions.all():
        guide.decide(work, "approve")
    assert writer.crystals == Amounts(magic=1)


def test_an_evaluation_never_waits_and_is_not_in_the_queue(approval, writer, cast):
    writer.hand_in("evaluation")
    assert writer.crystals == Amounts(speed=1) and not progress.to_review(cast.workshop)


def test_the_writer_sees_feedback_and_a_classmate_does_not(writer, classmate, guide):
    writer.hand_in("blog")
    guide.decide(writer.work, "approve", "A sharp point.")
    assert "A sharp point." not in classmate.get("submission", writer.work).text
    assert list(progress.unread_feedback(writer.membership)) == [writer.work]
    assert "A sharp point." in writer.get("submission", writer.work).text
    assert not progress.unread_feedback(writer.membership)


def test_returned_work_keeps_its_crystal_and_comes_back_to_the_queue(writer, guide, cast):
    writer.hand_in("video")
    guide.decide(writer.work, "return", "Say more.")
    assert writer.work.status == Status.RETURNED and not progress.to_review(cast.workshop)
    writer.hand_in("video", text="More.", version=1)
    assert (writer.work.status, writer.crystals) == (Status.DONE, Amounts(attack=1))
    assert list(progress.to_review(cast.workshop)) == [writer.work]


@pytest.mark.parametrize("activity", ["video", "link"])
def test_only_a_facilitator_gives_back_what_was_revoked(writer, guide, activity):
    writer.hand_in(activity)
    paid = writer.crystals
    guide.decide(writer.work, "revoke", "Off the topic.")
    assert (writer.work.status, writer.crystals) == (Status.REVOKED, Amounts())
    writer.hand_in(activity, text="On the topic now.", version=1)
    assert (writer.work.status, writer.crystals) == (Status.WAITING, Amounts())
    guide.decide(writer.work, "approve")
    assert writer.crystals == paid and writer.work.award == writer.membership.awards.get()


def test_revoking_from_the_ledger_marks_the_work_and_says_why(writer, guide):
    writer.hand_in("video")
    guide.post("award_revoke", writer.work.award, reason="Copied")
    assert writer.work.status == Status.REVOKED and "Copied" in writer.get("submission", writer.work).text


@pytest.mark.parametrize("verdict", ["return", "revoke"])
def test_returning_and_revoking_need_words(writer, guide, verdict):
    writer.hand_in("video")
    assert guide.decide(writer.work, verdict).status_code == 422
    assert writer.work.status == Status.DONE


def test_work_that_changed_while_it_was_read_is_not_approved_unseen(approval, writer, guide):
    writer.hand_in("video")
    seen = review.stamp(writer.work)
    writer.hand_in("video", text="Quite different.", version=1)
    answer = guide.post("submission_review", writer.work, verdict="approve", feedback="Lovely", seen=seen)
    assert answer.status_code == 409 and "Quite different." in answer.text and "Lovely" in answer.text
    assert not writer.crystals


def test_a_repeated_decision_acts_once_and_a_different_one_is_stale(writer, guide):
    writer.hand_in("video")
    seen = review.stamp(writer.work)
    answers = [
        guide.post("submission_review", writer.work, verdict="approve", feedback=feedback, seen=seen)
        for feedback in ("Good", "Good", "Fine")
    ]
    assert [answer.status_code for answer in answers] == [302, 302, 409]
    assert writer.work.feedback == "Good"


def test_the_queue_runs_oldest_first_and_then_empties(writer, classmate, guide):
    writer.hand_in("video")
    classmate.hand_in("video")
    assert guide.get("review_queue").url == guide.url("submission_review", writer.work)
    assert guide.decide(writer.work, "approve").url == guide.url("submission_review", classmate.work)
    guide.decide(classmate.work, "approve")
    assert "Nothing is waiting" in guide.get("review_queue").text


def test_paper_work_is_paid_at_once_and_once(approval, guide, cast):
    walk_in = MembershipFactory(workshop=cast.workshop, user=None)
    for _ in "12":
        guide.post("member_work", walk_in, cast.topic, "challenge", attachment=picture())
    work = walk_in.submissions.get()
    assert walk_in.awards.get().amounts == Amounts(2, 2, 2, 2)
    assert (work.entered_by, work.shared, work.picture_type) == (cast.facilitator, False, "image/png")
    assert not progress.to_review(cast.workshop)


def test_entering_paper_work_leaves_the_writers_draft(writer, guide, cast):
    writer.post("draft_save", cast.topic, "video", text="Half a thought")
    guide.post("member_work", writer.membership, cast.topic, "video")
    assert "Half a thought" in writer.get("activity", cast.topic, "video").text
