"""Taking turns from the console and from phones."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.play import moves
from battles.play.timing import FOE_SECONDS
from battles.screens import console as console_screen
from battles.screens import phone
from battles.screens.action_options import action_options
from battles.screens.board import Board
from crystals.amounts import Amounts
from crystals.ledger import pay
from tabletop import steps
from tabletop.engine import Move
from tests.battles.playing import Hand, refusal, start, state_of
from tests.characters.factories import CharacterFactory, FoeFactory


def test_a_player_attacks_and_the_log_shows_the_sum(ash, battle):
    response = ash.move("attack:2:1")
    attack, defense = steps.latest(battle.game_id).rolls
    damage = max(1, attack - defense)
    assert state_of(battle).fighters[2].health == 30 - damage
    assert f"Ash attacks Rat 1: {attack} + 5 against {defense} + 5: {damage} damage." in response.text


def test_a_player_acts_only_for_their_own_hero(birch, battle):
    response = birch.move("attack:2:1")
    assert response.status_code == 422
    assert refusal(response) == "That is Ash’s turn. You can act only for your own hero."
    assert state_of(battle).exchanges == 0


def test_a_player_cannot_act_for_a_foe_that_shares_their_number(cast):
    battle = start(cast, foes=[(FoeFactory(id=cast.participant.pk, speed=9), 1)])
    assert Hand(cast.participant, battle).move("suggested").status_code == 422


def test_two_people_acting_at_once_give_one_result_and_the_other_sees_it(console, ash, battle):
    assert console.move("attack:2:1", step=0).status_code == 200
    late = ash.move("attack:3:1", step=0)
    assert late.status_code == 409
    assert "Ash attacks Rat 1" in late.text
    assert state_of(battle).exchanges == 1


@pytest.mark.parametrize("choice", ["attack:1:1", "attack:2:2", "skill:0", "attack:x", "", "dance"])
def test_an_illegal_move_changes_nothing(ash, battle, choice):
    assert ash.move(choice).status_code == 422
    assert steps.latest(battle.game_id).number == 0


def test_only_the_phone_whose_turn_it_is_gets_choices(ash, birch):
    assert "Your turn!" in ash.page()
    assert "about 4 damage" in ash.page()
    assert ash.url("battle_move") in ash.page()
    assert birch.url("battle_move") not in birch.page()
    assert "You are next." in birch.page()


def test_a_fast_hero_may_combine_split_or_use_a_skill(cast):
    pay(cast.participant, Amounts(speed=10), "Work", "work")
    battle = start(cast)
    board = Board(battle)
    skill = cast.participant.character.character_class.active_skill.name
    assert [
        (way.name, [target.value for target in way.targets])
        for way in action_options(board.state, board.view)
    ] == [
        ("Attack with 2 actions", ["attack:2:2", "attack:3:2"]),
        ("Split: use 1", ["attack:2:1", "attack:3:1"]),
        (skill, ["2", "3"]),
    ]
    ash = Hand(cast.participant, battle)
    assert "attack:2:1" not in ash.move("attack:2:1").text
    assert ash.move("skill:0", picked=2).status_code == 200
    assert state_of(battle).fighters[0].uses == 2


def test_a_phone_fetches_its_own_part_only_when_that_has_changed(cast, console, battle):
    console.move("end")
    console.move("end")
    before = phone.update(battle.pk).marks
    console.move("attack:1:1")
    after = phone.update(battle.pk).marks
    console.post("battle_options", tactic="weakest")
    assert before[str(cast.classmate.pk)] != after[str(cast.classmate.pk)]
    assert phone.update(battle.pk).marks == after


def test_the_suggestion_follows_the_tactic_and_is_what_gets_played(console, battle):
    console.post(
        "battle_fighter", 1, **dict.fromkeys(("health", "uses", "attack", "defense", "magic", "speed"), 1)
    )
    console.move("end")
    console.move("end")
    assert "Attack Ash <kbd" in console.post("battle_options", tactic="strongest").text
    assert "Attack Birch <kbd" in console.post("battle_options", tactic="weakest").text
    assert "Rat 1 attacks Birch" in console.move("suggested").text


def test_foes_play_themselves_once_however_many_boards_ask(console, battle):
    console.post("battle_options", foes_play_themselves="true")
    assert console_screen.update(battle.pk).advance_after is None
    console.move("end")
    console.move("end")
    update = console_screen.update(battle.pk)
    assert update.advance_after == FOE_SECONDS
    for _ in range(3):
        moves.play_foe(battle.pk, str(update.version))
    assert state_of(battle).exchanges == 1


def test_a_foe_never_plays_a_heros_turn(console, battle):
    console.post("battle_options", foes_play_themselves="true")
    moves.play_foe(battle.pk, console_screen.update(battle.pk).version)
    assert steps.latest(battle.game_id).number == 0


def test_a_long_battle_costs_no_more_queries_than_a_short_one(console, battle):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            console.move("end")
        return len(captured)

    # A process reads the state that the others are packed against only once.
    state_of(battle)
    first = queries()
    for _ in range(39):
        moves.play(battle, None, Move("end"))
    assert queries() == first
    assert console.page().count('id="step-') == 12
    assert console.page("battle_log").count('id="step-') == 42


def test_a_name_stays_text(cast):
    battle = start(cast, foes=[(FoeFactory(name='<img src=x>"', speed=0), 1)])
    for page in (Hand(cast.facilitator, battle).move("attack:2:1").text, Hand(cast.classmate, battle).page()):
        assert "&lt;img src=x&gt;&quot;" in page
        assert "<img src=x>" not in page


def test_a_facilitator_whose_own_hero_fights_plays_it_from_the_console(cast, client):
    CharacterFactory(membership=cast.facilitator)
    battle = start(cast, [cast.facilitator, cast.participant])
    client.force_login(cast.facilitator.user)
    assert client.get(reverse("battle_now", args=[cast.workshop.pk])).url == battle.get_absolute_url()
