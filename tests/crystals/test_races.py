"""Requests that arrive together."""

import time
from threading import Event

import pytest

from crystals import catch_up, evaluations, ledger, submissions
from crystals.activities import Activity
from crystals.amounts import Amounts
from crystals.comments import add_comment
from crystals.models import Submission
from crystals.submissions import hand_in, hand_in_evaluation
from tests.crystals.factories import answers
from tests.racing import RACERS, race
from tests.workshops.factories import MembershipFactory
from workshops.refusals import Refused

pytestmark = pytest.mark.django_db(transaction=True)


def test_racing_posts_are_all_kept_and_paid_once(writer, cast):
    race(lambda n: hand_in(cast.participant, cast.topic, Activity.BLOG, {"text": f"Post {n % 3}"}))
    assert (cast.participant.submissions.count(), writer.crystals) == (3, Amounts(1, 1, 1, 1))


def test_racing_choices_spend_one_crystal(writer, cast):
    ledger.pay(cast.participant, Amounts(unassigned=1), "A gift", "gift")
    race(lambda n: ledger.assign(cast.participant, "magic"))
    assert writer.crystals == Amounts(magic=1)


def test_racing_catch_up_grants_pay_once(writer, cast):
    ledger.pay(cast.classmate, Amounts(attack=3), "Won", "battle:1")
    race(lambda n: catch_up.grant_catch_up(cast.participant, cast.facilitator))
    assert writer.crystals == Amounts(attack=3)


def test_racing_evaluations_each_count_once(cast):
    people = MembershipFactory.create_batch(RACERS // 2, workshop=cast.workshop)
    race(lambda n: hand_in_evaluation(people[n // 2], cast.topic, answers()))
    assert evaluations.results(cast.topic).shown == len(people)


def test_an_edit_under_way_does_not_undo_hiding(cast, monkeypatch):
    post = hand_in(cast.participant, cast.topic, Activity.BLOG, {"text": "Unkind", "shared": True})
    was_read, read = Event(), submissions.locked

    def read_slowly(submission):
        found = read(submission)
        was_read.set()
        time.sleep(0.2)
        return found

    monkeypatch.setattr(submissions, "locked", read_slowly)
    acts = [
        lambda: submissions.revise(post, 1, {"text": "Worse"}),
        lambda: was_read.wait(30) and submissions.set_hidden(post, True),
    ]
    race(lambda n: acts[n](), racers=2)
    assert Submission.objects.values_list("text", "hidden").get() == ("Worse", True)


def test_a_comment_on_a_post_deleted_meanwhile_is_refused(cast):
    for text in ("Paid", "Extra"):
        post = hand_in(cast.participant, cast.topic, Activity.BLOG, {"text": text, "shared": True})
    submissions.withdraw(post)
    with pytest.raises(Refused, match="has been deleted"):
        add_comment(post, cast.classmate, "Too late")
