"""Work always has a true state and a next step."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from crystals import catch_up, ledger, progress
from crystals.amounts import Amounts
from crystals.models import Status, Submission
from tests.crystals.test_ledger import WIN, win


def task_of(writer, activity):
    [topic] = progress.topic_progress(writer.membership, [writer.topic])
    return next(task for task in topic.tasks if task.activity == activity)


def home(writer):
    return writer.get("workshop_home").text


@pytest.mark.parametrize("verdict", ["return", "revoke"])
@pytest.mark.parametrize("activity", ["video", "link", "blog", "challenge"])
def test_work_that_comes_back_leads_to_its_text_and_feedback(writer, guide, activity, verdict):
    writer.hand_in(activity)
    guide.decide(writer.work, verdict, "Say more.")
    task = progress.still_open(writer.membership)[0].to_do[0]
    assert task.activity == activity and "Say more." in home(writer) and task.url in home(writer)
    page = writer.client.get(task.url).text
    assert "Small steps help." in page and "Say more." in page and "Hand in again" in page
    writer.client.post(task.url, {"text": "More.", "title": "Steps", "url": "example.org", "version": 1})
    assert writer.membership.submissions.get().text == "More." and not task_of(writer, activity).is_to_do


@pytest.mark.parametrize(("verdict", "status"), [("return", Status.RETURNED), ("revoke", Status.REVOKED)])
def test_an_extra_post_does_not_hide_what_became_of_the_paid_one(writer, guide, verdict, status):
    writer.hand_in("blog")
    paid = writer.work
    writer.hand_in("blog", text="Another")
    guide.decide(paid, verdict, "Say more.")
    task = task_of(writer, "blog")
    assert (task.status, task.to_change) == (status, paid) and progress.done_counts(writer.topic) == {}
    assert "An extra, with no crystals" in writer.get("submission", writer.work).text


def test_revoked_work_can_be_won_back_after_its_topic_has_closed(writer, guide):
    writer.hand_in("video")
    guide.post("award_revoke", writer.work.award, reason="Copied")
    writer.topic.opened = False
    writer.topic.save()
    writer.get("submission", writer.work)
    assert writer.work.form_url in home(writer) and "Taken back: 1 attack" in home(writer)
    writer.hand_in("video", text="My own.", version=1)
    assert writer.work.status == Status.WAITING


def test_a_returned_extra_stays_on_home_though_its_activity_is_done(writer, guide):
    writer.hand_in("link")
    writer.hand_in("link", url="example.org/other")
    guide.decide(writer.work, "return", "It is a dead link.")
    writer.get("submission", writer.work)
    assert task_of(writer, "link").status == Status.DONE and writer.work.form_url in home(writer)


def test_an_evaluation_follows_its_crystal_and_every_link_to_it_opens(writer, guide):
    won = writer.client.get(writer.hand_in("evaluation").url).text
    assert writer.url("submission", writer.work) not in won
    guide.post("award_revoke", writer.work.award, reason="Was not there")
    assert task_of(writer, "evaluation").status == Status.REVOKED and "Was not there" in home(writer)
    assert "Done." not in guide.get("member_work", writer.membership, writer.topic, "evaluation").text
    page = writer.client.get(writer.work.get_absolute_url()).text
    assert "Was not there" in page and "Taken back" in page and "nothing to hand in again" in page
    guide.post("award_restore", writer.work.award)
    assert task_of(writer, "evaluation").status == Status.DONE


def test_a_revoked_battle_award_is_on_home_until_it_is_dismissed_or_restored(writer, guide):
    first, second = win(writer.membership), win(writer.membership, 2)
    guide.post("award_revoke", first, reason="Was not there")
    guide.post("award_revoke", second, reason="Left early")
    assert "Was not there" in home(writer) and "Left early" in home(writer)
    writer.post("revocation_dismiss", first)
    guide.post("award_restore", second)
    assert "Taken back" not in home(writer)


def test_each_round_is_kept_and_an_approval_carries_no_old_criticism(approval, writer, classmate, guide):
    writer.hand_in("blog")
    for version, (criticism, rewrite) in enumerate([("Too thin.", "Thicker."), ("Still thin.", "Thick.")], 1):
        guide.decide(writer.work, "return", criticism)
        writer.post("submission_edit", writer.work, title="Steps", text=rewrite, version=version)
    page = guide.get("submission_review", writer.work)
    assert "Resubmission" in page.text and "Still thin." in page.text
    assert not page.context["form"]["feedback"].value()
    guide.decide(writer.work, "approve")
    assert writer.work.feedback == ""
    assert list(writer.work.rounds.values_list("text", "status", "feedback")) == [
        ("Small steps help.", "returned", "Too thin."),
        ("Thicker.", "returned", "Still thin."),
    ]
    assert "Too thin." in writer.get("submission", writer.work).text
    assert "Too thin." not in classmate.get("submission", writer.work).text


def test_a_change_of_mind_does_not_keep_the_criticism_either(writer, guide):
    writer.hand_in("video")
    guide.decide(writer.work, "revoke", "Copied.")
    assert not guide.get("submission_review", writer.work).context["form"]["feedback"].value()
    guide.post("award_restore", writer.work.award)
    assert (writer.work.feedback, writer.work.rounds.get().feedback) == ("", "Copied.")


def test_home_lists_waiting_work_and_says_once_that_it_is_approved(approval, writer, guide):
    writer.hand_in("video")
    assert "Waiting for approval" in home(writer)
    guide.decide(writer.work, "approve")
    assert "Approved" in home(writer) and "Waiting for approval" not in home(writer)
    writer.get("submission", writer.work)
    assert "Approved" not in home(writer)


def test_so_it_does_for_a_rewrite_that_kept_its_crystal(writer, guide):
    writer.hand_in("video")
    guide.decide(writer.work, "return", "Say more.")
    writer.hand_in("video", text="More.", version=1)
    assert "Waiting to be read again" in home(writer)
    guide.decide(writer.work, "approve")
    assert "Approved" in home(writer)


def test_catch_up_does_not_offer_what_was_revoked(cast, guide):
    win(cast.classmate, 1), win(cast.classmate, 2)
    ledger.revoke(win(cast.participant, 1), "Was not there")
    [gap] = catch_up.gaps(cast.workshop)
    assert (gap.missing, gap.revoked) == (WIN, WIN)
    ledger.revoke(catch_up.grant_catch_up(cast.participant, cast.facilitator), "Not deserved")
    assert catch_up.gaps(cast.workshop) == []


def test_a_battle_revoked_from_everyone_hides_no_gap(cast):
    for person in (cast.classmate, cast.participant):
        ledger.revoke(win(person, 1), "A rehearsal")
    win(cast.classmate, 2)
    assert [gap.missing for gap in catch_up.gaps(cast.workshop)] == [WIN]


def test_catch_up_shows_grants_made_by_hand(cast, guide):
    win(cast.classmate)
    ledger.pay(cast.participant, Amounts(attack=2), "For the missed battle", "grant:1")
    assert "For the missed battle" in guide.get("crystal_catch_up").text


def test_work_from_the_first_release_is_given_its_true_state(writer):
    writer.hand_in("evaluation")
    ledger.revoke(writer.work.award, "Was not there")
    writer.hand_in("video")
    later = writer.work.created_at + timedelta(hours=1)
    Submission.objects.filter(activity="video").update(feedback="Say more.", version=2, updated_at=later)
    import_module("crystals.migrations.0004_fill_in_rounds").fill_in(apps, None)
    assert list(Submission.objects.values_list("status", "edited", "feedback", "rounds__feedback")) == [
        ("revoked", False, "", None),
        ("done", True, "", "Say more."),
    ]
