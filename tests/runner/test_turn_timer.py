"""Pausing, and the timer that plays for a player who is not there."""

import pytest
from django.utils import timezone

from battles.models import Battle
from battles.play import bending, moves, plans
from battles.play.dice import Pending
from battles.play.log import entries
from battles.play.nudging import plan_of
from battles.play.pace import clock_of
from battles.play.standing_in import move_on
from battles.play.timing import timing_of
from battles.play.twist_record import now, twisting_of
from battles.rules import bends
from runner.hall_orders import keep_moving
from tabletop.engine import Move
from tests.battles.playing import Hand, refusal
from tests.runner.halls import Hall, people_of


@pytest.fixture
def hall(cast):
    return Hall(cast, twists=[{"kind": "huddle", "starts": {"word": True}, "seconds": 100}])


@pytest.fixture
def battle(hall, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return hall.start(turn_seconds=30)[0]


@pytest.fixture
def after(battle, time_machine):
    """Let that many seconds pass with a screen watching, and say how many moves have been made."""

    def wait(seconds):
        time_machine.shift(seconds)
        move_on(battle.pk, Battle.objects.get(pk=battle.pk).revision)
        battle.refresh_from_db()
        return battle.last_step

    return wait


def test_the_site_makes_a_sensible_move_when_time_runs_out_and_says_so(hall, battle, after):
    assert (after(29), after(1), after(0)) == (0, 1, 1)
    said = "Time ran out, so the site made a sensible move for Hero 01."
    assert said in entries(battle)[0].text and said in Hand(people_of(battle)[1], battle).page()


def test_undoing_the_sites_move_gives_the_player_their_whole_time_again(hall, battle, after):
    after(30)
    Hand(hall.cast.facilitator, battle).post("battle_undo")
    assert (after(29), after(1)) == (2, 3)


def test_it_plays_their_plan_if_they_left_one(battle, after):
    plans.set_plan(battle, people_of(battle)[1].pk, Move("attack", (5, 1)))
    after(30), after(30)
    last = entries(battle)[0]
    assert (last.action.args, last.stood_in) == ((5, 1), "Time ran out, so the site played Hero 03’s plan.")


def test_it_rolls_a_real_die_that_nobody_types_in(battle, after):
    moves.set_options(battle, typed_dice=True)
    moves.play(battle, None)
    assert (after(29), after(1), battle.pending) == (0, 1, "")
    assert "rolled for Hero 01" in entries(battle)[0].stood_in


def test_each_real_die_has_its_own_time(battle, after):
    moves.set_options(battle, typed_dice=True)
    after(25)
    moves.play(battle, None)
    assert (after(29), after(1)) == (0, 1)


def test_a_defender_is_charged_neither_the_foes_time_nor_a_missed_die(battle, after):
    moves.set_options(battle, typed_dice=True, foes_play_themselves=False)
    bending.bend(battle, None, *[bends.skip_turn] * 4)
    after(100)
    moves.play(battle, None)
    moves.give_die(battle, Pending.load(battle.pending).asked, 20)
    assert (after(29), after(1)) == (1, 2)
    assert timing_of(battle).ran_out is None


@pytest.mark.parametrize(("stop", "go"), [("pause", "resume"), ("pause_timer", "resume_timer")])
def test_a_pause_holds_it_and_then_gives_the_whole_time_again(hall, after, stop, go):
    after(20)
    hall.order(stop)
    assert after(600) == 0
    hall.order(go)
    assert (after(29), after(1)) == (0, 1)


def test_nobody_moves_in_a_pause_and_it_says_nothing_of_the_rooms_pace(hall, battle, after):
    for _ in range(4):
        after(30)
    hall.order("pause")
    assert after(150) == 4
    assert "is paused" in refusal(Hand(hall.cast.facilitator, battle).move("suggested"))
    hall.order("resume")
    assert after(30) == 5
    assert clock_of(battle, plan_of(battle)).seconds_per_exchange == pytest.approx(30)


def test_a_huddle_holds_the_timer_and_a_pause_holds_the_huddle(hall, battle, after):
    hall.order(twist="huddle", cue="start")
    assert after(60) == 0
    hall.order("pause")
    after(500)
    hall.order("resume")
    assert after(0) == 0 and twisting_of(battle).huddle.ends - now() == pytest.approx(40)
    assert (after(41), after(28), after(2)) == (0, 0, 1)


def test_one_person_can_be_given_longer_or_no_limit(hall, battle, after):
    first, second, third, _ = people_of(battle)
    hall.place(first, allowance=2)
    hall.place(third, allowance=0)
    assert (after(59), after(1), after(30), after(3000)) == (0, 1, 2, 2)
    hall.order("play_for", battle=battle.pk, step=2)
    assert hall.order("play_for", battle=battle.pk, step=2).status_code == 409
    assert after(0) == 3 and entries(battle)[0].stood_in.startswith("The facilitator had the site")


def test_only_the_player_who_is_awaited_can_take_more_time(battle, after):
    acting, waiting = (Hand(person, battle) for person in people_of(battle)[:2])
    after(25)
    assert [hand.post("battle_more_time").status_code for hand in (waiting, acting)] == [409, 200]
    assert (after(29), after(1)) == (0, 1)


def test_the_overview_alone_keeps_every_party_moving(hall, battle, time_machine):
    for _ in range(5):
        time_machine.shift(30)
        keep_moving(hall.workshop.pk)
    assert [each.last_step for each in hall.battles] == [5, 5]
