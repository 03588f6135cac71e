"""A request has read its sender's place, and that place is merged away before the request writes."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import IntegrityError
from django.test import Client
from django.urls import reverse

from crystals import attachments, ledger
from crystals.amounts import Amounts
from discussions import answering
from goblin_site.merging.places import merge
from tests.discussions.room import ANONYMOUS, NAMED, Sitting
from tests.racing import race
from tests.workshops.factories import MembershipFactory
from workshops.models import Membership
from workshops.refusals import Stale


@pytest.fixture
def second(cast):
    return MembershipFactory(workshop=cast.workshop)


@pytest.mark.parametrize("question", [NAMED, ANONYMOUS], ids=["named", "anonymous"])
def test_its_answer_is_refused_so_that_nobody_answers_twice(cast, second, question):
    sitting = Sitting(cast, question)
    kept = merge(cast.participant, second, account=cast.participant.user)
    with pytest.raises(Stale, match="merged"):
        answering.answer(sitting.asking, second, "Too late.")
    answering.answer(sitting.asking, kept, "Only this.")
    assert [answer.text for answer in sitting.asking.answers.all()] == ["Only this."]
    assert second.pk not in sitting.asking.answered_by


@pytest.mark.django_db(transaction=True)
def test_its_reflection_is_given_back_with_the_cause(cast, second, monkeypatch):
    client = Client(raise_request_exception=False)
    client.force_login(second.user)
    cast.workshop.topics.update(opened=True)

    def merged_first(upload):
        race(lambda _: merge(cast.participant, second, account=cast.participant.user), racers=1)
        return stored(upload)

    stored = attachments.stored
    monkeypatch.setattr(attachments, "stored", merged_first)
    url = reverse("activity", args=[cast.workshop.pk, cast.topic.pk, "video"])
    response = client.post(url, {"text": "An hour of thinking.", "version": 0})
    assert response.status_code == 410
    assert "merged or deleted" in response.text and "An hour of thinking." in response.text


@pytest.mark.django_db(transaction=True)
def test_a_grant_is_refused_and_not_swallowed_with_the_place(cast, second, monkeypatch):
    delete, grants = Membership.delete, []

    def granted_first(place):
        grants.append(pool.submit(race, lambda _: ledger.pay(second, Amounts(magic=1), "Late", "late"), 1))
        # It should still be waiting for the merge when this gives up.
        wait(grants, timeout=0.3)
        return delete(place)

    monkeypatch.setattr(Membership, "delete", granted_first)
    with ThreadPoolExecutor(1) as pool:
        merge(cast.participant, second, account=cast.participant.user)
    assert isinstance(grants[0].exception(), IntegrityError)
