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
    assert console.page().count("this takes it off the projector") == 2, "the attendance and the story"
    assert console.page().count("this calls time on it") == 3, "the ending, the discussion and the wrap-up"
    declare(console.battle)
    assert "still being fought" not in console.page()


@pytest.mark.parametrize(
    ("to", "result"),
    [("ending", "time"), ("discussion", "time"), ("wrap_up", "time"), ("middle", ""), ("opening", "")],
)
def test_going_past_a_battle_that_is_being_fought_calls_time(cast, console, to, result):
    console.client.post(reverse("session_step", args=[cast.workshop.pk, cast.session.pk]), {"to": to})
    console.battle.refresh_from_db()
    assert console.battle.result == result


@pytest.mark.parametrize("aside", ["attendance", "opening", "middle"])
def test_going_past_a_battle_from_a_slide_that_covers_it_asks_and_calls_time(cast, console, aside):
    session = [cast.workshop.pk, cast.session.pk]
    page = console.client.post(reverse("session_step", args=session), {"to": aside}, follow=True).text
    assert re.findall(r'value="(\w+)" data-confirm="[^"]*calls time', page) == ["discussion", "wrap_up"]
    assert "off the projector" not in page
    console.client.post(reverse("session_step", args=session), {"to": "discussion"})
    console.battle.refresh_from_db()
    assert console.battle.result == "time"


@pytest.mark.parametrize("is_decided", [True, False])
def test_finishing_the_session_closes_a_battle_that_has_its_result(cast, console, is_decided):
    if is_decided:
        declare(console.battle)
    console.client.post(reverse("session_step", args=[cast.workshop.pk, cast.session.pk]), {"to": "finish"})
    console.battle.refresh_from_db()
    assert bool(console.battle.closed_at) == shows_the_lobby(cast) == is_decided
    assert console.battle.heroes.exclude(award=None).exists() == is_decided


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
