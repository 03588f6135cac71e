"""Bends, waves and undo, from the console."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from battles.forms.console import FighterForm
from battles.models import Battle, BattleHero
from battles.play import bending
from battles.play.enlisting import AlreadyFighting
from battles.play.log import entries
from characters.heroes import hero_of
from tabletop import steps
from tabletop.models.log import Step
from tests.battles.factories import EncounterFoeFactory
from tests.battles.playing import Hand, refusal, start, state_of
from tests.characters.factories import CharacterFactory, FoeFactory
from tests.workshops.factories import MembershipFactory


def sheet_for(battle, fighter_id):
    """The fighter's form as a browser would send it, untouched."""
    initial = FighterForm.of(state_of(battle).fighters[fighter_id]).initial
    return {**initial, **{f"initial-{name}": value for name, value in initial.items()}}


def last_line(battle):
    battle.refresh_from_db()
    return entries(battle, 1)[0].text


@pytest.mark.parametrize(
    ("change", "logged"),
    [
        ({"health": 33}, "sets Birch’s health from 40 to 33"),
        ({"uses": 7}, "sets Birch’s uses from 3 to 7"),
        ({"magic": 9}, "sets Birch’s ratings from 5/5/5/5 to 5/5/9/5"),
        ({"frozen": True}, "freezes Birch"),
        ({"hidden": True}, "hides Birch"),
        ({"taunting": True}, "makes Birch draw attacks"),
    ],
)
def test_changing_a_fighter_is_logged(console, battle, change, logged):
    console.post("battle_fighter", 1, **sheet_for(battle, 1) | change)
    assert last_line(battle) == f"The facilitator {logged}."


@pytest.mark.parametrize(
    ("bend", "logged"),
    [
        ("skip", "skips Ash’s turn"),
        ("unlock", "unlocks every hero’s skills"),
        ("rest", "grants a rest: the heroes’ uses are restored"),
        ("withdraw:3", "withdraws Rat 2 from the battle"),
        ("clear:1", "lifts every effect on Birch"),
        ("time", "calls time"),
        ("won", "declares that the party has won"),
        ("lost", "declares that the party has lost"),
    ],
)
def test_each_bend_is_logged_and_a_repeated_click_acts_once(console, battle, bend, logged):
    assert [console.bend(bend, step=0).status_code for _ in range(2)] == [200, 409]
    assert last_line(battle) == f"The facilitator {logged}."


def test_a_blow_that_lands_while_the_sheet_is_open_is_kept(console, battle):
    sheet = sheet_for(battle, 2)
    console.move("attack:2:1")
    hurt = state_of(battle).fighters[2].health
    console.post("battle_fighter", 2, **sheet | {"attack": 1})
    rat = state_of(battle).fighters[2]
    assert (rat.health, rat.ratings.attack) == (hurt, 1)


def test_two_open_sheets_each_keep_the_rating_that_they_changed(console, battle):
    sheet = sheet_for(battle, 1)
    console.post("battle_fighter", 1, **sheet | {"attack": 1})
    console.post("battle_fighter", 1, **sheet | {"magic": 9})
    assert str(state_of(battle).fighters[1].ratings) == "1/5/9/5"


def test_a_bad_number_is_named(console, battle):
    response = console.post("battle_fighter", 0, **sheet_for(battle, 0) | {"health": -1})
    assert refusal(response) == "Health must be a whole number from 0 to 9999."


def test_foes_are_added_in_mid_round(console, battle):
    console.bend("foes", foe=FoeFactory(name="Wasp", speed=1).pk, count=2)
    state = state_of(battle)
    assert [state.fighters[each].name for each in state.order][2:4] == ["Wasp 1", "Wasp 2"]


def test_a_latecomer_is_added_and_undo_leaves_no_trace_of_them(cast, console, battle):
    late = CharacterFactory(membership=MembershipFactory(workshop=cast.workshop))
    console.bend("hero", member=late.membership_id)
    late.refresh_from_db()
    assert late.has_fought and Battle.objects.fought_by(late.membership).exists()
    console.post("battle_undo")
    late.refresh_from_db()
    assert not late.has_fought and not Battle.objects.fought_by(late.membership).exists()


def test_a_hero_of_another_workshop_cannot_be_added(console):
    assert console.bend("hero", member=CharacterFactory().membership_id).status_code == 422


def test_undo_goes_back_to_the_start_and_the_log_keeps_what_was_undone(console, battle):
    beginning = state_of(battle)
    console.move("attack:2:1")
    console.bend("skip")
    console.post("battle_undo")
    console.move("attack:3:1")
    console.post("battle_undo")
    console.post("battle_undo")
    assert state_of(battle) == beginning
    assert "nothing to undo" in refusal(console.post("battle_undo"))
    battle.refresh_from_db()
    assert [entry.number for entry in entries(battle) if entry.undone] == [4, 2, 1]


def test_undoing_a_foes_move_stops_the_foes_playing_it_again(console, battle):
    console.post("battle_options", foes_play_themselves="true")
    for choice in ("end", "end", "suggested"):
        console.move(choice)
    console.post("battle_undo")
    battle.refresh_from_db()
    assert not battle.foes_play_themselves


def test_a_wave_is_secret_until_it_enters_with_its_story(cast, client):
    first = EncounterFoeFactory(wave__encounter__topic=cast.topic, foe__speed=0).wave
    EncounterFoeFactory(wave__encounter=first.encounter, wave__story="The floor *cracks*.", foe__name="Troll")
    battle = start(cast, encounter=first.encounter)
    console, ash = Hand(cast.facilitator, battle), Hand(cast.participant, battle)

    def public():
        return [ash.page(), ash.page("battle_log"), client.get(battle.projector.get_absolute_url()).text]

    assert "Troll" in console.page()
    assert not any("Troll" in page or "cracks" in page for page in public())
    console.bend("call:1")
    assert all("Troll" in page and "<em>cracks</em>" in page for page in public())
    console.post("battle_options", story_told="true")
    assert "cracks" not in public()[2]
    assert steps.latest(battle.game_id).number == 1


def test_a_battle_can_be_thrown_away_only_while_nothing_has_happened(cast, console, battle):
    console.move("end")
    assert console.post("battle_discard").status_code == 422
    console.post("battle_undo")
    assert console.post("battle_discard").status_code == 302
    cast.participant.character.refresh_from_db()
    assert not Battle.objects.exists() and not cast.participant.character.has_fought
    assert console.client.get(console.url("battle")).status_code == 302


def test_a_withdrawal_is_not_undone_while_that_hero_fights_in_another_battle(cast, console, battle):
    console.bend("withdraw:1")
    other = start(cast, [cast.classmate])
    assert f"Sample Zoe is still in “{other}”" in refusal(console.post("battle_undo"))
    assert state_of(battle).fighters[1].withdrawn
    assert list(Battle.objects.fought_by(cast.classmate)) == [other]

    Hand(cast.facilitator, other).post("battle_discard")
    console.post("battle_undo")
    assert list(Battle.objects.fought_by(cast.classmate)) == [battle]


def test_undoing_a_withdrawal_calls_the_hero_back_from_practice(cast, console, birch):
    console.bend("withdraw:1")
    birch.client.post(reverse("practice", args=[cast.workshop.pk]))
    assert Battle.objects.count() == 2
    console.post("battle_undo")
    assert Battle.objects.count() == 1


def at_once(*acts):
    """What each returned or raised."""
    ready = Barrier(len(acts))

    def run(act):
        try:
            ready.wait()
            return act()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        return [future.exception() or future.result() for future in [pool.submit(run, act) for act in acts]]


@pytest.mark.django_db(transaction=True)
def test_two_parties_adding_one_latecomer_at_once_get_them_once(cast):
    parties = [start(cast, [member]) for member in (cast.participant, cast.classmate)]
    late = hero_of(CharacterFactory(membership=MembershipFactory(workshop=cast.workshop)).membership)
    outcomes = at_once(*(lambda party=party: bending.add_hero(party, 0, late) for party in parties))
    assert {type(outcome) for outcome in outcomes} == {type(None), AlreadyFighting}
    assert BattleHero.objects.filter(membership=late.membership).count() == 1


@pytest.mark.django_db(transaction=True)
def test_of_a_move_and_two_discards_at_once_only_one_is_heard(cast, battle, console, ash):
    discard = (console.url("battle_discard"), {"step": 0})
    move = (ash.url("battle_move"), {"step": 0, "choice": "end"})
    posts = [(console, discard), (Hand(cast.facilitator, battle), discard), (ash, move)]
    answers = at_once(*(lambda hand=hand, post=post: hand.client.post(*post) for hand, post in posts))
    outcome = sorted(answer.status_code for answer in answers), Battle.objects.count()
    assert outcome in (([302, 404, 404], 0), ([200, 409, 409], 1))


@pytest.mark.parametrize("route", ["battle", "battle_hero", "battle_bend"])
def test_a_page_that_is_being_drawn_as_its_battle_is_thrown_away_is_not_found(console, route):
    Step.objects.all().delete()
    assert console.client.get(console.url(route)).status_code == 404
