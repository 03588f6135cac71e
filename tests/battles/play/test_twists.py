"""Ash (0) and Birch (1) act before two Rats (2 and 3). A round is four moves."""

import re
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse
from django.utils import timezone

from battles.models import Battle, Rethink
from battles.pacing import Plan, Terms
from battles.play import bending, moves
from battles.play.pace import clock_of
from battles.play.twist_record import twisting_of
from battles.rules import bends
from battles.rules.events import Hint
from battles.rules.nudges import give_hint
from battles.screens.board import Board
from battles.twists import Moment, Question, Twist
from battles.twists import TwistKind as Kind
from battles.twists.cues import cue_due
from goblin_site.personal_data.deletion import delete_account
from goblin_site.personal_data.download import write_archive
from tabletop.models.log import Step
from tests.battles.factories import EncounterFactory, EncounterFoeFactory
from tests.battles.playing import Hand, declare, give_heroes, refusal, start, state_of
from tests.characters.factories import FoeFactory

STORY = "A wind gets up."
HUDDLE = Twist(Kind.HUDDLE, Moment(round=2, word=True, note="Huddle up.", story=True))
QUIZ = Twist(
    Kind.QUIZ, questions=(Question("Peru?", "Lima", ("Quito",)), Question("Mali?", "Bamako", ("Gao",)))
)


class Room:
    def __init__(self, cast, *twists, **options):
        cast.topic.story_middle = STORY
        cast.topic.save()
        encounter = EncounterFactory(topic=cast.topic)
        for name, rank in (("Rat", "minion"), ("Wasp", "minion"), ("Troll", "boss")):
            foe = FoeFactory(name=name, speed=0, rank=rank)
            EncounterFoeFactory(wave__encounter=encounter, foe=foe, count=2 if name == "Rat" else 1)
        self.started = start(cast, encounter=encounter, twists=twists, **options)
        people = (cast.facilitator, cast.participant, cast.classmate)
        self.console, self.ash, self.birch = (Hand(person, self.started) for person in people)

    @property
    def battle(self):
        return Battle.objects.get(pk=self.started.pk)

    @property
    def shown(self):
        return Board(self.battle).twists

    @property
    def cue(self):
        return cue_due(twisting_of(self.battle))

    @property
    def record(self):
        return twisting_of(self.battle).record

    def skip(self, turns):
        for _ in range(turns):
            assert self.console.bend("skip").status_code == 200

    def order(self, index, order):
        return self.console.post("battle_twists", twist=index, order=order)

    def set_health(self, fighter, health):
        bending.bend(self.battle, None, lambda state: bends.set_health(state, fighter, health))

    def strike(self, target, attack, defense):
        """Everyone has attack 5 and defense 5, so the damage is the difference of the dice."""
        moves.set_options(self.battle, typed_dice=True)
        assert self.console.move(f"attack:{target}:1").status_code == 200
        self.console.die(attack)
        self.console.die(defense)

    def undo(self):
        assert self.console.post("battle_undo").status_code == 200


@pytest.fixture
def later(monkeypatch):
    def by(seconds):
        then = timezone.now() + timedelta(seconds=seconds)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return by


def test_a_twist_follows_the_round_through_an_undo(cast):
    room = Room(cast, Twist(Kind.FOG, ends=Moment(round=2)))
    room.skip(3)
    assert room.shown.fog
    room.skip(1)
    assert not room.shown.fog
    room.undo()
    assert room.shown.fog


def test_a_wave_that_is_left_out_starts_nothing_until_a_later_one_enters(cast):
    room = Room(cast, Twist(Kind.NO_EXPECTED, Moment(wave=2)))
    room.console.bend("cancel:1")
    assert "about 4 damage" in room.ash.page()
    room.console.bend("call:2")
    assert not room.shown.shows_expected
    assert "about 4 damage" not in room.console.page()
    room.undo()
    assert room.shown.shows_expected


def test_the_facilitator_switches_a_twist_off_and_brings_one_back(cast):
    room = Room(cast, Twist(Kind.COACHING, ends=Moment(round=2, note="Stop explaining.")))
    room.order(0, "switch_off")
    assert not room.shown.coaching
    room.skip(4)
    assert room.cue is None
    room.order(0, "switch_on")
    assert not room.shown.coaching
    room.order(0, "start")
    room.skip(4)
    assert room.shown.coaching


def test_one_cue_shows_at_a_time_and_an_unread_note_lapses(cast):
    notes = [Twist(Kind.NOTE, Moment(round=n, note=text)) for n, text in ((1, "A"), (1, "B"), (3, "C"))]
    room = Room(cast, *notes, HUDDLE)
    assert room.cue.note == "A"
    room.order(0, "read_start")
    assert room.cue.note == "B"
    room.skip(8)
    assert room.cue.note == "C"
    room.order(2, "read_start")
    assert (room.cue.note, room.cue.button, room.cue.story) == ("Huddle up.", "Start the huddle", STORY)


def test_a_cue_that_is_missed_keeps_waiting_and_its_twist_then_runs_to_the_end_of_the_round(cast):
    room = Room(cast, Twist(Kind.QUIZ, Moment(round=2, word=True), Moment(round=3), questions=QUIZ.questions))
    room.skip(12)
    assert room.cue.button == "Start the quiz"
    room.order(0, "start")
    room.skip(1)
    assert room.shown.quiz.hero.id == 1
    room.skip(3)
    assert (room.shown.quiz, room.cue) == (None, None)


def test_a_huddle_waits_for_the_word_holds_everyone_and_ends_by_itself(cast, later):
    room = Room(cast, HUDDLE, foes_play_themselves=True)
    room.skip(4)
    assert (room.battle.story, room.shown.huddle) == (STORY, None)
    room.skip(2)
    room.order(0, "start")
    assert room.order(0, "start").status_code == 409
    assert "huddle" in refusal(room.console.move("suggested"))
    assert 119 < Board(room.battle).foe_delay <= 120
    step = room.battle.last_step
    moves.play_foe(room.battle.pk, room.battle.revision)
    assert (room.battle.last_step, room.shown.holds_play) == (step, True)

    later(121)
    moves.play_foe(room.battle.pk, room.battle.revision)
    assert (room.battle.last_step, room.shown.holds_play) == (step, False)
    moves.play_foe(room.battle.pk, room.battle.revision)
    assert room.battle.last_step == step + 1


def test_in_a_huddle_the_hero_whose_turn_it_is_plans_with_the_rest(cast):
    room = Room(cast, Twist(Kind.HUDDLE))
    page = room.ash.page()
    assert "Time out" in page and "Ash’s turn</b>" not in page
    assert "Tap a foe to plan" in page and room.ash.url("battle_move") not in page
    room.ash.post("battle_plan", choice="attack:3:1")
    assert "Plan: Attack Rat 2" in room.birch.page()
    room.order(0, "end")
    assert "Throw your die" in room.ash.page()


def test_a_huddle_that_nobody_watched_end_lets_the_next_move_through(cast, later):
    room = Room(cast, Twist(Kind.HUDDLE))
    assert room.ash.move("attack:2:1").status_code == 422
    later(121)
    assert room.ash.move("attack:2:1").status_code == 200


def test_an_undo_neither_stops_a_huddle_nor_brings_it_again(cast):
    room = Room(cast, HUDDLE)
    room.console.post("battle_twists", unattended="true")
    room.skip(4)
    room.undo()
    assert room.shown.huddle
    room.order(0, "end")
    room.skip(1)
    assert (room.shown.huddle, room.cue, len(room.record.pauses)) == (None, None, 1)


def test_time_in_a_huddle_is_not_the_rooms_pace(cast, later):
    room = Room(cast, Twist(Kind.HUDDLE))
    began = Step.objects.get(game=room.battle.game_id).created_at
    later(150)
    room.ash.move("attack:2:1")
    Step.objects.filter(game=room.battle.game_id, number=1).update(created_at=began + timedelta(seconds=150))
    clock = clock_of(room.battle, Plan(Terms(minutes=35, seconds_per_exchange=30, pause_seconds=120), 0.5))
    assert (clock.seconds_per_exchange, clock.seconds_left) == pytest.approx((30, 35 * 60 - 150), abs=1)


def test_each_hero_answers_one_question_a_round_and_acts_either_way(cast):
    room = Room(cast, QUIZ)
    assert "question" in refusal(room.ash.move("attack:2:1"))
    assert room.birch.post("battle_say", asked=0, answer="Lima").status_code == 422
    room.ash.post("battle_say", asked=0, answer="Quito")
    assert room.ash.move("attack:2:1").status_code == 200
    assert room.ash.post("battle_say", asked=0, answer="Lima").status_code == 409
    assert room.shown.quiz.text == "Mali?"
    room.undo()
    assert room.shown.quiz is None
    room.skip(1)
    room.console.post("battle_say", asked=1, answer="Bamako")
    assert [(answer.hero, answer.right) for answer in room.record.answers] == [(0, False), (1, True)]
    room.skip(1)
    assert room.shown.quiz is None


def test_a_phone_stops_asking_for_a_prediction_once_its_real_dice_are_rolling(cast):
    room = Room(cast, Twist(Kind.PREDICTIONS), typed_dice=True)
    assert "A wallop" in room.ash.page()
    room.ash.move("attack:2:1")
    assert "A wallop" not in room.ash.page() and "A wallop" in room.birch.page()
    room.ash.die(9)
    assert "A wallop" not in room.ash.page()
    room.console.die(9)
    assert "A wallop" in room.ash.page()


def test_a_prediction_is_judged_by_the_blow_and_survives_its_undo(cast):
    room = Room(cast, Twist(Kind.PREDICTIONS, wallop=10))
    assert room.birch.post("battle_say", hero=0, guess="scratch").status_code == 422
    room.ash.post("battle_say", hero=0, guess="wallop")
    room.strike(2, 14, 5)
    assert [(each.damage, each.right) for each in room.record.predictions] == [(9, False)]
    room.undo()
    room.strike(2, 15, 5)
    assert [(each.damage, each.right) for each in room.record.predictions] == [(10, True)]
    room.console.move("attack:2:1")
    assert "too late" in refusal(room.birch.post("battle_say", hero=1, guess="wallop"))


def test_only_heroes_blocked_blows_are_counted(cast):
    room = Room(cast, Twist(Kind.BOUNCES))
    for target, attack, defense in ((2, 7, 7), (2, 8, 7), (0, 1, 20)):
        room.strike(target, attack, defense)
    assert room.shown.bounces.count == 1
    for _ in range(3):
        room.undo()
    assert room.shown.bounces.count == 0


def test_the_leaderboard_pays_for_finishing_all_but_a_boss_and_is_smashed(cast):
    board = Twist(Kind.LEADERBOARD, ends=Moment(word=True, story=True))
    room = Room(cast, board, Twist(Kind.DOUBLE_POINTS, Moment(wave=3)))
    room.set_health(2, 1)
    room.strike(2, 9, 9)
    room.console.bend("call:2")
    room.set_health(3, 1)
    room.strike(3, 9, 9)
    room.console.bend("call:1")
    room.skip(2)
    room.set_health(4, 1)
    room.strike(4, 9, 9)
    standings = room.shown.leaderboard.standings
    assert [(each.place, each.hero.name, each.points) for each in standings] == [
        (1, "Birch", 20),
        (2, "Ash", 10),
    ]

    room.order(0, "end")
    assert (room.shown.leaderboard.smashed, room.battle.story) == (True, STORY)
    assert "Double points" not in room.console.page()
    room.set_health(5, 2)
    room.strike(5, 9, 9)
    room.skip(1)
    assert room.shown.leaderboard is None
    assert [Kind.LEADERBOARD in strike.under for strike in room.record.strikes] == [True, True, True, False]


def test_a_fallen_hero_gets_up_once_and_their_words_stay_out_of_the_steps(cast):
    room = Room(cast, Twist(Kind.SECOND_CHANCE))
    room.set_health(1, 0)
    assert "First type" in refusal(room.birch.post("battle_say", gets_up=1, words=" "))
    assert "limit is 200" in refusal(room.birch.post("battle_say", gets_up=1, words="x" * 201))
    assert room.ash.post("battle_say", gets_up=1, words="Duck").status_code == 422
    room.birch.post("battle_say", gets_up=1, words="Duck sooner")
    assert (state_of(room.battle).fighters[1].health, room.shown.rethink.text) == (20, "Duck sooner")
    assert Rethink.objects.get().membership == cast.classmate
    assert "Duck" not in f"{list(Step.objects.values())}{list(Battle.objects.values())}"
    room.set_health(1, 0)
    assert room.birch.post("battle_say", gets_up=1, words="Again").status_code == 409


def test_words_that_were_undone_do_not_come_back_when_the_hero_gets_up_without_any(cast):
    room = Room(cast, Twist(Kind.SECOND_CHANCE))
    room.set_health(1, 0)
    room.console.post("battle_say", gets_up=1, words="Meant for Ash")
    room.undo()
    room.birch.post("battle_say", gets_up=1, aloud="true")
    assert state_of(room.battle).fighters[1].standing
    assert room.shown.rethink is None and not Rethink.objects.exists()


def test_the_projector_offers_the_second_chance_to_a_party_that_has_all_fallen(cast):
    room = Room(cast, Twist(Kind.SECOND_CHANCE))
    wall = room.battle.projector.get_absolute_url()
    for hero in (0, 1):
        room.set_health(hero, 0)
    page = room.console.client.get(wall).text
    assert "Each hero may get up once" in page and "Heroes can still get up" in room.console.page()
    assert not any("Defeat" in heading for heading in re.findall("<h2.*?</h2>", page + room.ash.page()))
    for hero in (0, 1):
        room.console.post("battle_say", gets_up=hero, aloud="true")
    for hero in (0, 1):
        room.set_health(hero, 0)
    assert ">Defeat</h2>" in room.console.client.get(wall).text


def test_typed_words_are_downloaded_by_their_writer_and_go_with_them(
    cast, django_capture_on_commit_callbacks
):
    room = Room(cast, Twist(Kind.SECOND_CHANCE))
    room.set_health(1, 0)
    room.console.post("battle_say", gets_up=1, words="Duck sooner")
    for person, is_theirs in ((cast.classmate, True), (cast.facilitator, False)):
        write_archive(person.user, file := BytesIO())
        with ZipFile(file) as archive:
            assert any(b"Duck sooner" in archive.read(name) for name in archive.namelist()) is is_theirs
    assert "Duck sooner" in room.ash.page()
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(cast.classmate.user)
    assert "Duck sooner" not in room.ash.page()
    assert not Rethink.objects.exists()


def test_the_projector_tells_a_cues_story_even_after_a_hint(cast):
    room = Room(cast, Twist(Kind.NOTE, Moment(word=True, story=True)))
    bending.bend(room.battle, None, lambda state: give_hint(state, Hint.GANG_UP))
    room.order(0, "start")
    assert STORY in room.console.client.get(room.battle.projector.get_absolute_url()).text


def test_the_last_to_fall_may_get_up_but_not_after_time_is_called(cast):
    room = Room(cast, Twist(Kind.SECOND_CHANCE))
    room.set_health(0, 0)
    assert declare(room.battle, "time") and room.shown.second_chances == ()
    room.undo()
    room.set_health(1, 0)
    assert (room.battle.result, room.shown.second_chances) == ("lost", (0, 1))
    room.console.post("battle_say", gets_up=0, aloud="true")
    state = state_of(room.battle)
    assert (room.battle.result, state.fighters[state.acting].standing) == ("", True)


@pytest.mark.parametrize("original_rules_only", [False, True])
def test_set_up_tells_pacing_of_twists_and_keeps_to_the_original_rules(cast, client, original_rules_only):
    give_heroes(cast)
    cast.workshop.original_rules_only = original_rules_only
    cast.workshop.save()
    twists = [{"kind": "second_chance"}, {"kind": "huddle", "starts": {"round": 2, "word": True}}]
    encounter = EncounterFoeFactory(
        wave__encounter=EncounterFactory(topic=cast.topic, twists=twists)
    ).wave.encounter
    heroes = [cast.participant.pk, cast.classmate.pk]
    client.force_login(cast.facilitator.user)
    form = {"heroes": heroes, "encounter": encounter.pk, "parties": 2, "nudging": "off"}
    client.post(reverse("battle_setup", args=[cast.workshop.pk]), form | {"difficulty": "as_written"})
    first, second = Battle.objects.order_by("id")
    assert '"pause_seconds":120' in first.plan
    assert (
        state_of(first).second_chances
        is twisting_of(first).has(Kind.SECOND_CHANCE)
        is not original_rules_only
    )
    assert [twisting_of(each).record.unattended for each in (first, second)] == [False, True]
