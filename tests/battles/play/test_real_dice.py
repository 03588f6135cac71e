"""Dice that are rolled on the table and typed in."""

import pytest

from battles.screens.board import Board
from tabletop import steps
from tests.battles.playing import refusal, start, state_of


@pytest.fixture
def battle(cast):
    return start(cast, typed_dice=True)


def asked_for(battle):
    battle.refresh_from_db()
    return str(Board(battle).asking)


def test_each_die_is_asked_for_by_name_from_its_owner(console, ash, battle):
    assert "Roll your attack" in ash.move("attack:2:1").text
    assert asked_for(battle) == "Ash’s attack"
    ash.die(14)
    assert asked_for(battle) == "Rat 1’s defense"
    assert refusal(ash.die(1)) == "That is Rat 1’s die. You can act only for your own hero."
    log = console.die(6).text
    assert "Ash attacks Rat 1: 14 + 5 against 6 + 5: 8 damage." in log
    assert "Typed in: 14 for Ash’s attack and 6 for Rat 1’s defense." in log
    assert steps.latest(battle.game_id).number == 1


def test_a_player_rolls_their_own_defense_in_a_foes_turn(console, ash, birch, battle):
    console.move("end")
    console.move("end")
    console.move("attack:1:1")
    console.die(12)
    assert "Roll your defense" in birch.page("battle_hero")
    assert ash.die(20).status_code == 422
    birch.die(2)
    assert state_of(battle).fighters[1].health == 30


@pytest.mark.parametrize("face", ["0", "21", "-3", "1.5", "", "seven", "²", "9" * 5000])
def test_anything_but_1_to_20_is_refused_and_nothing_is_spent(ash, battle, face):
    ash.move("attack:2:1")
    assert "from 1 to 20" in refusal(ash.die(face))
    assert asked_for(battle) == "Ash’s attack"
    assert state_of(battle).actions_left == 1


def test_a_die_sent_twice_is_not_taken_for_the_next_one(console, battle):
    console.move("attack:2:1")
    console.die(14, asked=1)
    assert console.die(14, asked=1).status_code == 409
    assert asked_for(battle) == "Rat 1’s defense"


def test_a_second_move_cannot_replace_one_whose_dice_are_being_rolled(console, ash):
    ash.move("attack:2:1")
    assert console.move("attack:3:1").status_code == 409


def test_the_log_tells_a_typed_die_from_one_that_the_site_rolled(console):
    console.move("attack:2:1")
    console.die(14)
    assert "Typed in: 14 for Ash’s attack." in console.die(instead="roll").text


def test_going_back_to_the_sites_dice_finishes_the_roll(console, battle):
    console.move("attack:2:1")
    console.die(14)
    console.post("battle_options", typed_dice="false")
    assert steps.latest(battle.game_id).rolls[0] == 14
    assert state_of(battle).acting == 1


def test_foes_that_play_themselves_roll_their_own_dice(console, ash, battle):
    console.post("battle_options", foes_play_themselves="true")
    ash.move("attack:2:1")
    ash.die(14)
    assert state_of(battle).exchanges == 1


def test_a_player_may_choose_again_until_a_die_is_in_and_the_facilitator_always(console, ash, battle):
    ash.move("attack:2:1")
    assert ash.die(instead="choose").status_code == 200
    ash.move("attack:3:1")
    ash.die(2)
    assert ash.die(instead="choose").status_code == 422
    assert console.die(instead="choose").status_code == 200
    assert asked_for(battle) == "None"


def test_a_bend_keeps_the_dice_that_are_in_unless_it_rules_the_move_out(console, battle):
    console.move("attack:2:1")
    console.die(14)
    console.bend("rest")
    assert "14 + 5 against 6 + 5" in console.die(6, asked=2).text
    console.move("attack:3:1")
    console.bend("withdraw:3")
    assert asked_for(battle) == "None"
    assert state_of(battle).acting == 1


def test_undo_during_a_roll_takes_back_only_that_move(console, battle):
    console.move("end")
    console.move("attack:2:1")
    console.post("battle_undo", asked=2)
    assert console.post("battle_undo", asked=2).status_code == 409
    assert (asked_for(battle), state_of(battle).acting) == ("None", 1)
