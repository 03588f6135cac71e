"""The fit and the rehearsal, on a few seeded cases. benchmarks/pacing.py measures them all."""

import os
import random
import subprocess
import sys
from itertools import pairwise
from statistics import fmean, median

import msgspec
import pytest
from msgspec.structs import replace

from battles import pacing
from battles.forecast.players import CARELESS, ORDINARY, practised
from battles.forecast.scaling import groups
from battles.pacing import Fit, Plan, Terms
from battles.pacing.estimates import rough_fit
from battles.pacing.plan import RoomForecast
from battles.pacing.playing import steps
from battles.rules import ENGINE, Lineup, Result, start
from battles.wording.sentences import sentence
from benchmarks.pacing import played
from benchmarks.rehearsal import play_out, prepare
from benchmarks.turn_quality import has_real_choice
from benchmarks.ways_of_playing import biggest_foe, first_choice, only_ends_turns
from tabletop.dice import RandomDice
from tabletop.engine import IllegalMove, Move, check_move
from tests.battles.rules.table import fight, foe, hero, wave
from tests.battles.specimen import any_entrant, any_wave, check

PARTY = [("Rogue", 35), ("Dwarf", 83), ("Cleric", 59), ("Sorceress", 35), ("Barbarian", 83)]


@pytest.fixture(scope="module")
def fit():
    return prepare(4, PARTY, "standard", 1)


def test_an_ordinary_room_usually_wins_on_time_as_forecast_and_is_hurt_doing_it(fit):
    record = played(fit, ORDINARY, 250, RandomDice(1))
    assert 0.8 <= fit.plan.forecast.ordinary <= 0.92
    # Seven points, and three more for the luck of so few battles.
    assert abs(fmean(record.won) - fit.plan.forecast.ordinary) <= 0.1
    assert 28 <= median(record.minutes) <= 40
    assert fmean(record.halved) >= 0.7 and fmean(record.long_unconscious) <= 0.15


def test_poor_play_is_helped_to_win_and_better_play_wins_as_often_with_less_help(fit):
    poor, good = (played(fit, player, 60, RandomDice(2)) for player in (biggest_foe, practised))
    assert 0.6 <= fmean(poor.won) <= fmean(good.won)
    assert fmean(good.helped) < 0.3 < 0.9 < fmean(poor.helped)


def test_a_slow_room_ends_on_time(fit):
    assert median(played(fit, ORDINARY, 20, RandomDice(3), seconds=50).minutes) <= 40


def test_a_party_that_only_ends_its_turns_loses(fit):
    result = play_out(fit, only_ends_turns, 1)
    assert (result.states[-1].result, result.nudges) == (Result.LOST, 0)


def test_a_rehearsal_repeats_for_a_seed_and_keeps_every_state(fit):
    result = play_out(fit, first_choice, 5)
    assert result == play_out(fit, first_choice, 5) != play_out(fit, first_choice, 6)
    assert {after.exchanges - before.exchanges for before, after in pairwise(result.states)} == {0, 1}
    assert 1 <= result.nudges <= 4
    with pytest.raises(IllegalMove):
        play_out(fit, lambda state, chance: Move("attack", (0, 1)), 1)


def test_a_fit_keeps_the_lesson_of_its_chapter_and_survives_being_stored(fit):
    gargoyle, wraith = (group.foe.ratings for group in groups(fit.lineup)[:2])
    assert gargoyle.defense > wraith.defense + 15 and wraith.magic > gargoyle.magic + 15
    assert wraith.defense == 0, "the weakest hero's blows must get through to something"
    assert msgspec.json.decode(msgspec.json.encode(fit), type=Fit) == fit


def test_foes_that_are_not_fitted_stay_as_written_and_the_forecast_is_frank():
    lineup = Lineup((hero("Ana"),), (wave(foe("Dragon", "60/20/0/30"), round=1),))
    found = pacing.plan_as_written(lineup, Terms(), parties=50)
    assert found.lineup == lineup
    assert pacing.forecast_sentence(found.plan).startswith("Hardly any room would win this")
    assert pacing.forecast_trouble(found.plan).startswith("This party will probably lose")


def test_the_forecast_is_one_sentence_with_the_range_for_other_rooms():
    assert pacing.forecast_sentence(Plan(Terms(), 0, forecast=RoomForecast(0.862, 0.74, 0.96, 33))) == (
        "An ordinary room wins this about 85% of the time, in about 33 minutes, "
        "and rooms from careless to practised win 75% to 95%."
    )


@pytest.mark.parametrize("seed", range(40))
def test_any_lineup_can_be_paced_by_legal_moves_and_a_hint_comes_before_any_easing(seed):
    chance = random.Random(seed)
    heroes = tuple(any_entrant(chance) for _ in range(chance.randint(1, 9)))
    waves = tuple(any_wave(chance, due) for due in (1, 3, None)[: chance.randint(1, 3)])
    lineup = Lineup(heroes, waves, True, seed % 2 == 0, seed % 3 == 0)
    found = rough_fit(lineup, Terms(minutes=chance.choice([5, 35])), fitted=seed % 4 > 0)
    plan, player = replace(found.plan, margin=0.3), chance.choice([CARELESS, ORDINARY, practised])

    def checked(battle, chance):
        check_move(ENGINE.choices(battle), move := player(battle, chance))
        return move

    seconds = chance.choice([15, 30, 60])
    for battle, history in steps(plan, start(found.lineup), checked, RandomDice(seed), chance, seconds):
        check(battle)
        assert history.hinted_at is not None or not any(kind.eases for kind in battle.nudges)
        clock = pacing.clock_at(plan, battle.exchanges, battle.exchanges * seconds)
        if offer := pacing.advise(plan, battle, history, clock):
            assert pacing.offer_words(battle, offer).effect
            if offer.nudge:
                assert all(map(sentence, pacing.accept(battle, offer)[1]))


@pytest.mark.parametrize(
    ("second", "is_a_choice"),
    [(foe("Rat", "5/0/0/1"), False), (foe("Imp", "9/2/0/1"), True), (foe("Gargoyle", "5/20/0/1"), False)],
)
def test_a_choice_is_real_between_different_foes_that_are_both_worth_attacking(second, is_a_choice):
    assert has_real_choice(fight([hero("Ana")], [foe("Rat", "5/0/0/1"), second]).battle) == is_a_choice


@pytest.mark.slow
def test_the_rehearsal_needs_no_site():
    plain = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    subprocess.run([sys.executable, "-c", "import benchmarks.rehearsal"], env=plain, check=True)
