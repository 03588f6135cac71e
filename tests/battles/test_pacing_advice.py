"""What is offered, to a party that is in each kind of trouble. The battles are played with given dice."""

import msgspec
import pytest

from battles import pacing
from battles.pacing import Clock, OfferKind, Plan, Terms
from battles.pacing.advice import Reason
from battles.rules import Result, bends
from battles.rules.events import Hint
from battles.rules.nudges import Nudge, nudge
from battles.rules.state import NudgeKind
from tabletop.engine import IllegalMove
from tests.battles.rules.table import Table, fight, foe, hero

PLAN = Plan(Terms(minutes=20), margin=0.1)
NAMES = ("Ana", "Ben", "Cy")


class Room:
    """Three heroes against three foes, with every die a 10, and everything that has happened."""

    def __init__(self, attack=13, health=85, skills=(), aim=min, rounds=3):
        foes = [foe(name, f"{attack}/0/0/1", health=health) for name in ("Troll", "Imp", "Rat")]
        self.table: Table = fight([hero(name, "10/5/5/10", *skills) for name in NAMES], foes)
        self.events, self.aim = list(self.table.events), aim
        self.play(6 * rounds)

    @property
    def battle(self):
        return self.table.battle

    def play(self, turns):
        for _ in range(turns):
            actor = self.battle.fighters[self.battle.acting]
            aim = self.aim if actor.hero else max
            if aim is None:
                self.table.end_turns()
            else:
                self.table.attack(aim(self.battle.side(not actor.hero), key=lambda f: f.health).name, 10, 10)
            self.events += self.table.events

    def bend(self, *args):
        self.table.bend(*args)
        self.events += self.table.events

    def advice(self, seconds=30, declined=None, **options):
        played = self.battle.exchanges
        clock = pacing.clock_at(PLAN, played, played * seconds)
        history = pacing.history_of(self.battle, self.events)
        return pacing.advise(PLAN, self.battle, history, clock, declined, **options)

    def after_the_hint(self, seconds=30):
        return self.advice(seconds, {OfferKind.HINT: 0})


def test_a_battle_that_is_on_course_is_left_alone():
    assert Room(attack=12, health=70).advice() is None


@pytest.mark.parametrize(
    ("habits", "seconds", "hint"),
    [
        ({"aim": max}, 30, Hint.GANG_UP),
        ({"aim": None}, 30, Hint.ATTACK),
        ({"skills": ["Shield Bash"]}, 30, Hint.USE_SKILLS),
        ({}, 50, Hint.PLAN_AHEAD),
        ({}, 30, Hint.HOLD_ON),
    ],
)
def test_before_any_easing_comes_a_hint_that_fits_what_the_party_does_wrong(habits, seconds, hint):
    offer = Room(attack=20, **habits).advice(seconds)
    assert (offer.kind, offer.hint) == (OfferKind.HINT, hint)


def test_the_party_has_a_few_moves_to_act_on_a_hint_and_is_then_helped():
    room = Room(attack=20)
    room.bend(pacing.accept, room.advice())
    assert room.advice() is None
    room.play(3)
    offer = room.advice()
    assert offer.nudge.kind.eases
    room.bend(pacing.accept, offer)
    assert room.advice() is None


def test_a_party_that_only_ends_its_turns_is_not_helped():
    assert Room(attack=20, aim=None).after_the_hint() is None


def test_a_slow_room_gets_a_shorter_battle_and_a_quick_one_gets_more_foes():
    room = Room(attack=10, health=70)
    slow, quick = room.after_the_hint(50), room.advice(15)
    assert slow.reason is Reason.LATE and slow.nudge.kind in (NudgeKind.FLEES, NudgeKind.CRACKS)
    assert (quick.reason, quick.nudge.kind) == (Reason.EARLY, NudgeKind.REINFORCEMENTS)


def test_a_boss_never_flees_even_when_another_foe_is_larger():
    room = Room(attack=10, health=70)
    room.battle.fighters[3].full_health += 1
    fleeing = room.after_the_hint(60).nudge
    assert fleeing.kind is NudgeKind.FLEES
    for index in fleeing.fighters:
        room.battle.fighters[index].boss = True
    instead = room.after_the_hint(60).nudge
    assert instead.kind is not NudgeKind.FLEES or not set(instead.fighters) & set(fleeing.fighters)


def test_a_walkover_is_made_harder_with_no_hint():
    offer = Room(attack=8, health=70, rounds=4).advice()
    assert offer.reason is Reason.WALKOVER and not offer.nudge.kind.eases


def test_a_hero_who_would_be_down_for_long_is_helped_up_but_not_at_once():
    room = Room(attack=8, health=70, rounds=2)
    room.bend(bends.set_health, "Cy", 0)
    assert getattr(room.after_the_hint(), "reason", None) is not Reason.FALLEN
    room.play(8)
    offer = room.after_the_hint()
    assert (offer.reason, offer.nudge.kind, offer.nudge.fighters) == (
        Reason.FALLEN,
        NudgeKind.HELPED_UP,
        (2,),
    )


def test_nothing_is_offered_while_a_hero_is_about_to_take_a_second_chance():
    room = Room(attack=20)
    room.bend(bends.set_health, "Cy", 0)
    assert room.advice()
    room.battle.second_chances = True
    assert room.advice() is None


def test_a_nudge_that_was_turned_down_is_not_pressed():
    room = Room(attack=20)
    assert room.after_the_hint().nudge
    assert room.advice(30, {OfferKind.HINT: 0, OfferKind.NUDGE: room.battle.exchanges}) is None


def test_with_nudges_off_or_spent_a_late_battle_gets_one_warning_with_time_left_to_act():
    room = Room(attack=7, health=200)
    warning = room.advice(nudging=False)
    assert (warning.kind, warning.minutes_left) == (OfferKind.WARNING, 11)
    assert warning.minutes_needed > 30
    assert room.advice(nudging=False, automatic=True) is None
    assert room.advice(declined={OfferKind.WARNING: 1}, nudging=False) is None
    with pytest.raises(IllegalMove, match="nothing to accept"):
        pacing.accept(room.battle, warning)
    for _ in range(4):
        room.bend(nudge, Nudge(NudgeKind.ENRAGED, (3,), attack=1))
    assert room.advice().kind is OfferKind.WARNING


def test_a_party_that_will_soon_lose_is_not_warned_of_the_time():
    assert Room(attack=21, health=200).advice(nudging=False) is None


def test_an_offer_is_told_in_the_chapters_words_with_what_it_changes_and_why():
    battle = Room().battle
    offer = pacing.Offer(OfferKind.NUDGE, Reason.DANGER, 9, 8, nudge=Nudge(NudgeKind.TIRES, (4,), attack=-3))
    assert msgspec.json.decode(msgspec.json.encode(offer), type=pacing.Offer) == offer
    words = pacing.offer_words(battle, offer, {"tires": "{name} yawns {loudly}."})
    assert (words.title, words.story) == ("A foe tires", "Imp yawns {loudly}.")
    assert words.effect == "Imp’s attack goes from 13 to 10."
    assert "losing health faster than planned" in words.reason
    assert pacing.offer_words(battle, offer, {"tires": ""}).story.endswith("catching up with Imp.")


@pytest.mark.parametrize(
    ("result", "nudges", "line"),
    [
        (Result.WON, (), "The party needed no help."),
        (Result.WON, ("reinforcements",), "The party needed no help, and beat the reinforcements too."),
        (Result.WON, ("reinforcements", "breath"), "The party beat the reinforcements too."),
        (Result.WON, ("enraged",), "The party needed no help, even against an enraged foe."),
        (Result.WON, ("flees",), ""),
        (Result.LOST, (), ""),
    ],
)
def test_the_recap_says_what_good_play_earned(result, nudges, line):
    battle = Room(rounds=0).battle
    battle.result, battle.nudges = result, tuple(map(NudgeKind, nudges))
    assert pacing.earned_line(battle) == line


def test_the_clock_leans_on_the_planned_pace_at_first_and_keeps_time_for_a_huddle():
    plan = Plan(Terms(pause_seconds=120), 0)
    assert pacing.clock_at(plan, 1, 130) == Clock(50, 35 * 60 - 120 - 130)
    assert pacing.clock_at(plan, 36, 1880, paused_seconds=200) == Clock(50, 20)


def test_a_rehearsal_that_is_clicked_through_is_paced_as_if_at_the_planned_speed():
    assert pacing.clock_at(PLAN, 10, 20) == Clock(30, 15 * 60)
