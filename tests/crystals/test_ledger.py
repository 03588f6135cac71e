import uuid

import pytest
from django.template.loader import render_to_string
from django.test import RequestFactory

from characters.heroes import hero_of
from crystals import catch_up, ledger
from crystals.amounts import Amounts
from tests.characters.factories import CharacterFactory
from tests.workshops.factories import MembershipFactory

WIN = Amounts(1, 1, 1, 1, unassigned=1)


def win(membership, battle=1):
    return ledger.pay(membership, WIN, "Won a battle", f"battle:{battle}")


def test_a_key_pays_once_even_after_it_is_revoked(writer):
    award = win(writer.membership)
    assert win(writer.membership) == award and writer.crystals == WIN
    ledger.revoke(award, "A mistake")
    win(writer.membership)
    assert writer.crystals == Amounts()


def test_totals_take_one_query_and_leave_nobody_out(cast, django_assert_num_queries):
    win(cast.participant)
    win(cast.participant, 2)
    with django_assert_num_queries(1):
        totals = ledger.totals([cast.participant, cast.classmate])
    assert totals == {cast.participant.pk: WIN + WIN, cast.classmate.pk: Amounts()}


def test_a_crystal_of_choice_counts_once_chosen(writer):
    win(writer.membership)
    assert writer.crystals.levels == 4
    ledger.assign(writer.membership, "magic")
    assert writer.crystals == Amounts(1, 1, 2, 1)
    assert ledger.assign(writer.membership, "magic") is None


def test_a_double_click_assigns_one_of_two_crystals(writer):
    ledger.pay(writer.membership, Amounts(unassigned=2), "A gift", "gift")
    key = ledger.next_unchosen(writer.membership).key
    urls = {writer.post("crystal_assign", writer.membership, rating="speed", crystal=key).url for _ in "12"}
    assert writer.crystals == Amounts(speed=1, unassigned=1)
    assert urls == {writer.url("crystal_won", writer.membership.awards.last())}


def test_a_facilitator_may_assign_and_is_only_led_on_within_the_site(writer, guide):
    win(writer.membership)
    answer = guide.post("crystal_assign", writer.membership, rating="attack", next="//example.org/")
    assert writer.crystals == Amounts(2, 1, 1, 1)
    assert answer.url == guide.url("character_sheet", writer.membership)


def test_a_chosen_crystal_goes_and_returns_with_its_award(writer, guide):
    award = win(writer.membership)
    ledger.assign(writer.membership, "magic")
    guide.post("award_revoke", award, reason="Was not there")
    assert writer.crystals == Amounts() and ledger.next_unchosen(writer.membership) is None
    guide.post("award_restore", award)
    assert writer.crystals == Amounts(1, 1, 2, 1)


def test_level_and_unlocks_follow_a_grant_and_its_revocation_at_once(writer, guide):
    CharacterFactory(membership=writer.membership)
    before, key = hero_of(writer.membership), uuid.uuid4()
    for _ in "12":
        guide.post("crystal_grant", writer.membership, attack=2, magic=3, reason="Led the talk", key=key)
    raised = hero_of(writer.membership)
    assert (before.level, raised.level) == (20, 25)
    assert raised.ratings.has_active and not before.ratings.has_active
    guide.post("award_revoke", writer.membership.awards.get(), reason="Wrong person")
    assert hero_of(writer.membership).ratings == before.ratings


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"attack": 1}, "Give a reason."),
        ({"reason": "Well done"}, "at least one crystal"),
        ({"reason": "Well done", "attack": -1}, "greater than or equal to 0"),
        ({"reason": "Well done", "attack": 101}, "less than or equal to 100"),
    ],
)
def test_a_grant_needs_a_reason_and_a_sensible_amount(writer, guide, form, message):
    assert message in guide.post("crystal_grant", writer.membership, key=uuid.uuid4(), **form).text
    assert not writer.crystals


def test_revoking_needs_a_reason(writer, guide):
    assert guide.post("award_revoke", win(writer.membership), reason=" ").status_code == 422
    assert writer.crystals == WIN


def test_the_ledger_is_for_its_owner_and_the_facilitators(cast):
    ledger.revoke(win(cast.participant), "Was not there", cast.facilitator)

    def seen_by(viewer):
        request = RequestFactory().get("/")
        request.user, request.membership = viewer.user, viewer
        return render_to_string("crystals/_ledger.html", {"member": cast.participant}, request)

    assert "Was not there" in seen_by(cast.participant) and "Restore" not in seen_by(cast.participant)
    assert "Restore" in seen_by(cast.facilitator)
    assert seen_by(cast.classmate).strip() == ""


def test_a_late_joiner_catches_up_on_battles_once_and_not_on_homework(cast, writer, classmate, guide):
    for person in (cast.classmate, MembershipFactory(workshop=cast.workshop)):
        win(person, 1)
        win(person, 2)
    ledger.assign(cast.classmate, "speed")
    classmate.hand_in("challenge")
    ledger.pay(cast.classmate, Amounts(attack=9), "A good question", "grant:1")
    win(cast.participant, 2)
    assert [(gap.membership, gap.missing) for gap in catch_up.gaps(cast.workshop)] == [
        (cast.participant, WIN)
    ]
    for _ in "12":
        guide.post("crystal_catch_up", member=cast.participant.pk)
    assert writer.crystals == WIN + WIN and catch_up.gaps(cast.workshop) == []
