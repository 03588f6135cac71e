"""Requests that arrive together."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from crystals import catch_up, evaluations, ledger
from crystals.activities import Activity
from crystals.amounts import Amounts
from crystals.submissions import hand_in, hand_in_evaluation
from tests.crystals.factories import answers
from tests.workshops.factories import MembershipFactory

pytestmark = pytest.mark.django_db(transaction=True)
RACERS = 6


def race(act):
    start = Barrier(RACERS)

    def run(number):
        start.wait()
        try:
            act(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(RACERS) as pool:
        list(pool.map(run, range(RACERS)))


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
