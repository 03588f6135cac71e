"""Saved comments, approving many at once, and replies to feedback."""

from django.utils import timezone

from crystals import progress, review, syllabus
from crystals.amounts import Amounts
from crystals.models import Status
from goblin_site.reminders.news import is_eventful


def box(work):
    return f"{work.pk}:{review.stamp(work)}"


def test_many_are_approved_except_what_changed_meanwhile(approval, guide, writer, classmate):
    writer.hand_in("video"), writer.hand_in("reading"), classmate.hand_in("video")
    boxes = [box(work) for work in progress.to_review(guide.membership.workshop)]
    classmate.hand_in("video", text="Other words.", version=1)
    for _ in range(2):
        guide.post("review_many", work=boxes, feedback="Thank you.")
    assert (writer.crystals, writer.work.feedback) == (Amounts(1, 1), "Thank you.")
    assert classmate.work.status == Status.WAITING
    assert f"Work by {classmate.membership.name} changed" in guide.get("review_many").text


def test_approving_nothing_keeps_the_feedback(guide, writer):
    writer.hand_in("video")
    page = guide.post("review_many", feedback="Well argued.").text
    assert "Tick the work" in page and "Well argued." in page


def test_a_comment_is_saved_once_offered_and_removed(cast, guide, writer):
    for activity in ("video", "reading"):
        writer.hand_in(activity)
        seen = review.stamp(writer.work)
        guide.post(
            "submission_review", writer.work, verdict="approve", feedback="A\r\nB", keep="on", seen=seen
        )
    assert guide.get("submission_review", writer.work).context["saved_comments"] == ["A\nB"]
    guide.post("saved_comment_forget", comment="A\r\nB")
    assert syllabus.syllabus_of(cast.workshop.pk).saved_comments == []


def test_a_reply_is_private_and_waits_in_the_queue_until_it_is_answered(cast, guide, writer, classmate):
    writer.hand_in("blog")
    assert "no feedback on this" in writer.post("submission_reply", writer.work, text="Why?").text
    guide.decide(writer.work, "approve", "Say more about steps.")
    for _ in range(2):
        writer.post("submission_reply", writer.work, text="Which steps?")
    assert writer.work.replies.count() == 1 and list(progress.to_review(cast.workshop)) == [writer.work]
    assert guide.get("review_many").context["pieces"] == []
    assert "Which steps?" not in classmate.get("submission", writer.work).text
    assert "Which steps?" in guide.get("submission_review", writer.work).text
    guide.decide(writer.work, "approve", "The first two.")
    assert not progress.to_review(cast.workshop) and writer.crystals.levels == 4
    page = writer.get("submission", writer.work).text
    assert all(words in page for words in ("Say more about steps.", "Which steps?", "The first two."))


def test_a_reply_is_news_for_the_facilitators_mail(cast, guide, writer):
    writer.hand_in("video")
    guide.decide(writer.work, "return", "Say more.")
    since = timezone.now()
    assert not is_eventful(cast.workshop, since, timezone.now())
    writer.post("submission_reply", writer.work, text="About what?")
    assert is_eventful(cast.workshop, since, timezone.now())


def test_a_reply_that_she_has_not_seen_is_not_passed_over(cast, guide, writer):
    writer.hand_in("video")
    guide.decide(writer.work, "return", "Say more.")
    seen = review.stamp(writer.work)
    writer.post("submission_reply", writer.work, text="About what?")
    refusal = guide.post("submission_review", writer.work, verdict="approve", seen=seen).text
    assert "replied while you were reading" in refusal and "About what?" in refusal
    guide.post("reply_dismiss", writer.work, seen=seen)
    assert progress.to_review(cast.workshop)
    guide.post("reply_dismiss", writer.work, seen=review.stamp(writer.work))
    assert not progress.to_review(cast.workshop) and writer.work.status == Status.RETURNED
