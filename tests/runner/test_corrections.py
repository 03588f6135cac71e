"""What a facilitator can take back during a session."""

import re

import pytest
from django.urls import reverse

from battles.play.closing import default_purse
from battles.play.projectors import projector_of
from runner import projector, running
from tests.battles.playing import Hand, declare, finish, give_heroes, start
from tests.characters.factories import CharacterFactory
from tests.workshops.factories import SessionFactory
from workshops.members import remove_member


def present(cast):
    return {each.membership for each in cast.session.attendances.all()}


@pytest.fixture
def console(cast):
    """Only the participant is fighting."""
    give_heroes(cast)
    return Hand(cast.facilitator, start(cast, [cast.participant], session=cast.session))


def test_a_late_arrival_who_fights_is_present_unless_that_is_undone(cast, console):
    console.bend("hero", member=cast.classmate.pk)
    assert present(cast) == {cast.participant, cast.classmate}
    console.post("battle_undo")
    assert present(cast) == {cast.participant}


def test_a_battle_that_is_thrown_away_marks_nobody_present(cast, console):
    console.post("battle_discard")
    assert present(cast) == set()


@pytest.mark.parametrize("ticked", ["before", "during"])
def test_throwing_a_battle_away_leaves_the_facilitators_own_ticks(cast, ticked):
    def tick():
        running.take_attendance(cast.session, {cast.participant.pk}, cast.classmate.pk)

    if ticked == "before":
        tick()
    console = Hand(cast.facilitator, start(cast, session=cast.session))
    if ticked == "during":
        tick()
    console.post("battle_discard")
    assert present(cast) == {cast.participant}


def test_a_hero_withdrawn_without_acting_is_neither_paid_nor_present(cast, console):
    console.bend("hero", member=cast.classmate.pk)
    console.bend("withdraw:3")
    console.battle.refresh_from_db()
    assert default_purse(declare(console.battle)).paid == {cast.participant.pk}
    finish(console.battle)
    assert present(cast) == {cast.participant} and not cast.classmate.awards.exists()


def test_a_hero_withdrawn_after_acting_is_paid(cast):
    console = Hand(cast.facilitator, start(cast))
    console.move("attack:2:1")
    console.bend("withdraw:0")
    assert default_purse(declare(console.battle)).paid == {cast.participant.pk, cast.classmate.pk}


def test_a_removed_member_cannot_be_ticked_for_pay(cast):
    battle = start(cast)
    remove_member(cast.classmate)
    page = Hand(cast.facilitator, declare(battle)).page()
    assert re.findall(r'name="paid" value="\d+" (\w+)', page) == ["checked", "disabled"]


def shows_the_lobby(cast):
    return 'id="lobby"' in projector.update(projector_of(cast.workshop).pk).html


def test_a_result_leaves_the_projector_when_the_session_is_finished(cast, console):
    finish(console.battle)
    assert not shows_the_lobby(cast)
    running.finish(cast.session)
    assert shows_the_lobby(cast)


def test_a_result_leaves_the_projector_when_the_next_attendance_is_opened(cast, console):
    finish(console.battle)
    following = [cast.workshop.pk, SessionFactory(workshop=cast.workshop).pk]
    assert '{"to": "lobby"}' in console.client.get(reverse("session_run", args=following)).text
    console.client.post(reverse("session_step", args=following), {"to": "lobby"})
    assert shows_the_lobby(cast)


def test_leaving_a_battle_that_is_being_fought_asks_first(console):
    assert console.page().count("this takes it off the projector") == 5, "four other parts, and the ending"
    declare(console.battle)
    assert "this takes it off the projector" not in console.page()


def test_someone_who_left_one_party_and_fought_in_another_stays_present(cast, console):
    console.bend("hero", member=cast.classmate.pk)
    console.bend("withdraw:3")
    third = CharacterFactory(membership__workshop=cast.workshop).membership
    other = Hand(cast.facilitator, start(cast, [cast.classmate, third], session=cast.session))
    other.move("attack:2:1")
    other.bend("withdraw:0")
    for each in (console, other):
        finish(each.battle)
    assert cast.classmate in present(cast)
