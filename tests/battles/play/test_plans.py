"""Planning between turns. Ash (0) acts first, then Birch (1), and then the Rats (2 and 3)."""

import pytest

from battles.models import Battle
from battles.play import bending, moves
from battles.play.lineup import hero_entrants, picked_waves
from battles.play.log import entries
from battles.play.plans import planned_move, plans_of
from battles.rules import Lineup, bends
from battles.screens import phone
from battles.screens.action_options import action_options
from battles.screens.board import Board
from battles.screens.phone_controls import controls_for
from battles.twists import Twist, TwistKind
from characters.heroes import heroes_of
from runner import projector
from runner.starting import start_battles
from tabletop.engine import Move
from tests.battles.playing import Hand, declare, give_heroes, refusal, start, state_of
from tests.characters.factories import FoeFactory

MARK = "Birch plans to aim here."


def plan(hand, choice="attack:2:1", **data):
    return hand.post("battle_plan", choice=choice, **data)


def fresh(battle):
    return Battle.objects.get(pk=battle.pk)


def shared_screens(battle):
    return phone.update(battle.pk).html, projector.update(battle.projector_id).html


def fell(battle, fighter):
    bending.bend(battle, None, lambda state: bends.set_health(state, fighter, 0))


def test_a_plan_is_marked_for_everyone_until_it_is_cleared(battle, birch):
    assert "Your plan: <b>Attack Rat 1</b>" in plan(birch).text
    assert all(MARK in html for html in shared_screens(battle))
    birch.post("battle_plan", clear="true")
    assert not any(MARK in html for html in shared_screens(battle))


def test_a_plan_makes_no_form_stale_and_no_other_phone_fetch(cast, battle, ash, birch):
    before = phone.update(battle.pk).private_versions
    plan(birch)
    after = phone.update(battle.pk).private_versions
    assert [member for member in before if before[member] != after[member]] == [str(cast.classmate.pk)]
    assert ash.move("attack:3:1", step=0).status_code == 200
    assert plans_of(fresh(battle)) == {1: Move("attack", (2, 1))}


def test_a_blow_between_others_makes_no_waiting_phone_fetch(cast):
    battle = start(cast, foes=[(FoeFactory(name="Rat", speed=9, health=500), 3)])
    birch = str(cast.classmate.pk)
    before = phone.update(battle.pk).private_versions[birch]
    moves.play(battle, None, Move("attack", (0, 1)))
    assert phone.update(battle.pk).private_versions[birch] == before


def test_a_plan_does_not_delay_a_foe_that_plays_itself(cast):
    battle = start(cast, foes=[(FoeFactory(name="Rat", speed=9), 1)], foes_play_themselves=True)
    due_from = phone.update(battle.pk).version, projector.update(battle.projector_id).version
    plan(Hand(cast.classmate, battle))
    assert (phone.update(battle.pk).version, projector.update(battle.projector_id).version) == due_from
    moves.play_foe(battle.pk, due_from[0])
    assert state_of(battle).exchanges == 1


def test_a_move_uses_the_plan_up_and_the_log_keeps_it(battle, ash, birch):
    plan(birch)
    ash.move("end")
    assert planned_move(fresh(battle), state_of(battle), 1) == Move("attack", (2, 1))
    assert "Throw your die" in birch.page("battle_hero")
    birch.move("attack:3:1")
    assert plans_of(fresh(battle)) == {}
    assert entries(fresh(battle))[0].action.plan == Move("attack", (2, 1))


def test_an_undo_gives_a_used_plan_back_unless_there_is_a_newer_one(battle, console, ash, birch):
    plan(birch)
    ash.move("end")
    birch.move("attack:3:1")
    console.move("end")
    console.post("battle_undo")
    assert plans_of(fresh(battle)) == {}
    console.post("battle_undo")
    assert plans_of(fresh(battle)) == {1: Move("attack", (2, 1))}
    assert all(MARK in html for html in shared_screens(battle))

    birch.move("attack:2:1")
    plan(birch, "attack:3:1")
    console.post("battle_undo")
    assert plans_of(fresh(battle)) == {1: Move("attack", (3, 1))}


def test_a_plan_that_arrives_with_the_turn_is_kept_and_plays_nothing(battle, ash, birch):
    ash.move("end")
    assert plan(birch, step=0).status_code == 200
    assert state_of(battle).acting == 1 and 1 in plans_of(fresh(battle))


def test_a_broken_plan_is_no_move_and_no_mark_but_comes_back_with_an_undo(battle, console, birch):
    plan(birch)
    fell(battle, 2)
    assert planned_move(fresh(battle), state_of(battle), 1) is None
    assert "Your plan is off, because Rat 1 has fallen." in birch.page()
    assert not any(MARK in html for html in shared_screens(battle))
    console.post("battle_undo")
    assert all(MARK in html for html in shared_screens(battle))


@pytest.mark.parametrize(
    "choice", ["", "end", "attack:0:1", "attack:9:1", "attack:2:5", "skill:0", "attack:x"]
)
def test_only_what_could_be_played_can_be_planned(battle, birch, choice):
    assert plan(birch, choice).status_code == 422
    assert plans_of(fresh(battle)) == {}


def test_nobody_plans_without_a_hero_or_after_the_end(battle, console, birch):
    assert refusal(plan(console)) == "You have no hero in this battle."
    declare(battle)
    assert refusal(plan(birch)) == "This battle is over."


def test_the_fallen_point_but_have_no_move(battle, birch):
    fell(battle, 1)
    assert "You are pointing at <b>Rat 2</b>" in plan(birch, "attack:3:1").text
    assert all("Birch points here." in html for html in shared_screens(battle))
    assert planned_move(fresh(battle), state_of(battle), 1) is None
    assert "can only point" in refusal(plan(birch, "attack:0:1"))


def test_there_are_no_plans_in_the_fog(cast):
    battle = start(cast, twists=[Twist(TwistKind.FOG)])
    birch = Hand(cast.classmate, battle)
    assert birch.url("battle_plan") not in birch.page()
    assert refusal(plan(birch)) == "Nobody can make plans in the fog."


def test_a_twist_that_hides_what_to_expect_hides_it_from_planners_too(cast):
    battle = start(cast, twists=[Twist(TwistKind.NO_EXPECTED)])
    for member in (cast.participant, cast.classmate):
        page = Hand(member, battle).page()
        assert "attack:2:1" in page and "about 4 damage" not in page and "foe-ratings" not in page


def test_a_skill_is_one_way_to_act_however_many_foes_draw_attacks(cast):
    battle = start(cast, skills_unlocked=True)
    for rat in (2, 3):
        bending.bend(battle, None, lambda state, rat=rat: bends.set_condition(state, rat, "taunting", True))
    board = Board(fresh(battle))
    ways = controls_for(board, board.view.acting).ways
    assert [[target.value for target in way.option.targets] for way in ways] == [
        ["attack:2:1", "attack:3:1"],
        ["skill:0:2", "skill:0:3"],
    ]
    on_console = action_options(board.state, board.view)
    assert [[target.key for target in option.targets] for option in on_console] == [["1", "2"], ["1", "2"]]


def test_someone_who_is_helped_is_told_until_they_have_attacked(cast):
    give_heroes(cast)
    heroes = hero_entrants(heroes_of([cast.participant, cast.classmate]).values())
    lineup = Lineup(heroes, picked_waves([(FoeFactory(name="Rat", speed=0), 2)]), help_allowed=True)
    [battle] = start_battles(cast.workshop, [lineup])
    ash, birch = Hand(cast.participant, battle), Hand(cast.classmate, battle)
    assert "Ash helps Birch" in ash.move("help", picked=1).text
    assert "You have help." in birch.page("battle_hero")
    answer = birch.move("attack:2:1").text
    assert "You have help." not in answer and "rolled again for" in answer
