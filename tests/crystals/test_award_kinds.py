import uuid
from importlib import import_module

import pytest
from django.apps import apps

from crystals import catch_up, ledger
from crystals.amounts import Amounts
from crystals.models import Award, AwardKind

KEYS = {
    "work:3:video": AwardKind.WORK,
    "battle:12": AwardKind.BATTLE,
    "grant:1": AwardKind.GRANT,
    "catch-up:0": AwardKind.CATCH_UP,
    "workshop-prize": AwardKind.OTHER,
}


@pytest.mark.parametrize(("key", "kind"), KEYS.items())
def test_a_caller_from_the_first_release_gets_the_kind_that_its_key_meant(cast, key, kind):
    assert ledger.pay(cast.participant, Amounts(attack=1), "A reason", key).kind == kind


def test_a_kind_that_is_given_counts_whatever_the_key_says(cast):
    ledger.pay(cast.classmate, Amounts(attack=3), "A good question", "battle:1", kind=AwardKind.GRANT)
    assert catch_up.gaps(cast.workshop) == []


def test_each_way_of_earning_records_its_kind(cast, writer, guide):
    ledger.pay(cast.classmate, Amounts(attack=3), "Won", "battle:1")
    writer.hand_in("video")
    guide.post("crystal_catch_up", member=cast.participant.pk)
    guide.post("crystal_grant", cast.participant, unassigned=1, reason="Led the talk", key=uuid.uuid4())
    ledger.assign(cast.participant, "magic")
    assert [award.kind for award in cast.participant.awards.all()] == ["work", "catch-up", "grant", "choice"]


def test_awards_of_the_first_release_are_given_their_kinds(cast):
    for key in KEYS:
        ledger.pay(cast.participant, Amounts(unassigned=1), "A reason", key)
    choice = ledger.assign(cast.participant, "magic")
    Award.objects.update(kind=AwardKind.OTHER)
    import_module("crystals.migrations.0002_award_kind").fill_in_kinds(apps, None)
    assert dict(Award.objects.values_list("key", "kind")) == KEYS | {choice.key: AwardKind.CHOICE}
