"""Nudges in a live battle. What to offer is decided, and tested, in `battles.pacing`."""

from datetime import timedelta

import pytest

from battles import pacing
from battles.models import Battle
from battles.pacing import Offer, OfferKind, Plan, Terms
from battles.pacing.advice import Reason
from battles.play import closing, nudging
from battles.play.pace import clock_of
from battles.rules.nudges import Nudge
from battles.rules.state import NudgeKind
from tabletop.models.log import Step
from tests.battles.factories import EncounterFoeFactory
from tests.battles.playing import Hand, finish, start, state_of
from tests.characters.factories import FoeFactory

PLAN = Plan(Terms(), margin=0.2)
FLEES = Offer(OfferKind.NUDGE, Reason.LATE, 30, 20, nudge=Nudge(NudgeKind.FLEES, (3,)))


@pytest.fixture
def battle(cast):
    row = EncounterFoeFactory(
        wave__encounter__topic=cast.topic, foe__name="Rat", count=3, speed=0, health=500
    )
    encounter = row.wave.encounter
    encounter.nudge_lines = {"flees": "{name} has marking to do."}
    encounter.save()
    return start(cast, encounter=encounter, plans=[PLAN], nudging="offered")


@pytest.fixture
def look(battle, monkeypatch):
    """The site looks, and its advice is that Rat 2 should flee. Gives what it was told had been declined."""
    told = []

    def advise(plan, state, history, clock, declined, *, nudging, automatic=False):
        told.append(declined)
        return FLEES if nudging else None

    monkeypatch.setattr(pacing, "advise", advise)
    monkeypatch.setattr(pacing, "automatic_offer", lambda *_: FLEES)

    def look():
        nudging.look_at(battle.pk)
        battle.refresh_from_db()
        return told[-1] if told else None

    return look


def answer(console, reply):
    battle = Battle.objects.get()
    offered, _ = nudging.on_offer(battle, state_of(battle))
    return lambda: console.post("battle_nudge", offer=offered.number, answer=reply)


def test_a_move_leaves_the_looking_to_another_thread(
    console, monkeypatch, django_capture_on_commit_callbacks
):
    started = []
    monkeypatch.setattr(nudging.LOOKOUT, "start", lambda *call: started.append(call))
    with django_capture_on_commit_callbacks(execute=True):
        console.move("end")
        assert started == []
    assert started == [(nudging.look_at, console.battle.pk)]


def test_only_the_console_sees_an_offer_and_it_changes_nothing(console, ash, battle, look):
    look()
    assert "Rat 2 has marking to do." in console.page() and "marking" not in ash.page()
    assert battle.last_step == 0


def test_an_offer_outlasts_a_move_is_taken_once_and_can_be_undone(console, ash, battle, look):
    look()
    accept = answer(console, "accept")
    ash.move("attack:2:1")
    look()
    assert [accept().status_code for _ in range(2)] == [200, 409]
    assert state_of(battle).fighters[3].withdrawn and "Rat 2 has marking to do." in ash.page()
    console.post("battle_undo")
    assert not state_of(battle).fighters[3].withdrawn and state_of(battle).nudges == ()


def test_an_offer_that_no_longer_fits_is_neither_shown_nor_taken(console, battle, look):
    look()
    accept = answer(console, "accept")
    console.bend("withdraw:3")
    assert "marking" not in console.page() and accept().status_code == 409


def test_the_next_look_knows_what_was_turned_down(console, look):
    look()
    answer(console, "decline")()
    assert "marking" not in console.page() and look() == {OfferKind.NUDGE: 0}


def test_an_automatic_nudge_is_taken_at_once_and_undoing_it_hands_them_back(console, battle, look):
    console.post("battle_nudge", nudging="automatic")
    look()
    assert state_of(battle).nudges == (NudgeKind.FLEES,) and battle.story == "Rat 2 has marking to do."
    console.post("battle_undo")
    assert Battle.objects.get().nudging == "offered"


def test_an_automatic_nudge_waits_until_a_waves_story_has_been_told(console, battle, look):
    console.post("battle_nudge", nudging="automatic")
    Battle.objects.update(story="The door bursts open.")
    look()
    assert (state_of(battle).nudges, battle.story) == ((), "The door bursts open.")
    console.move("end")
    look()
    assert state_of(battle).nudges == (NudgeKind.FLEES,)


def test_switching_them_off_takes_the_offer_away(console, battle, look):
    look()
    console.post("battle_nudge", nudging="off")
    look()
    assert battle.offer == ""


def test_a_battle_from_the_first_release_has_none(console, battle, look):
    Battle.objects.update(plan="", nudging="off")
    assert look() is None and "Nudges" not in console.page()
    assert console.post("battle_nudge", nudging="automatic").status_code == 422


@pytest.mark.parametrize(
    ("by_hand", "is_praised"),
    [([], True), (["withdraw:1"], True), (["withdraw:3", "undo"], True), (["withdraw:3"], False)],
)
def test_a_party_that_was_helped_by_hand_is_not_said_to_have_needed_no_help(cast, by_hand, is_praised):
    rat = FoeFactory(name="Rat", speed=0, health=1)
    battle = start(cast, foes=[(rat, 2)], plans=[PLAN], nudging="offered")
    console = Hand(cast.facilitator, battle)
    for bend in by_hand:
        assert (console.post("battle_undo") if bend == "undo" else console.bend(bend)).status_code == 200
    while not state_of(battle).result:
        console.move("suggested")
    closing.close(battle, None)
    assert battle.result == "won" and ("needed no help" in console.page()) is is_praised


def test_a_win_that_was_only_declared_earns_no_praise(console, battle):
    finish(battle)
    assert "needed no help" not in console.page()


def test_a_break_uses_up_the_time_and_hardly_slows_the_pace(console, battle):
    for _ in range(10):
        console.move("suggested")
    began = Step.objects.get(number=0).created_at
    for number in range(1, 11):
        waited = timedelta(seconds=30 * number, minutes=15 if number > 5 else 0)
        Step.objects.filter(number=number).update(created_at=began + waited)
    clock = clock_of(Battle.objects.get(), PLAN)
    assert clock.seconds_left == 15 * 60 and clock.seconds_per_exchange < 45
