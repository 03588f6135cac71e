from functools import cache

import pytest

from battles.forecast.report import Pace, Report
from battles.forecast.simulation import Forecast, Tally, simulate
from battles.rules import ENGINE, bends
from battles.rules.tactics import Tactic
from tabletop.background import FORECASTS
from tests.battles.rules.table import fight, foe, hero, wave


def play_out(table, runs=200, tactic=Tactic.SPREAD, **options):
    return simulate(table.battle, tactic, runs, 1, **options)


def test_a_duel_is_won_as_often_as_the_exact_sums_say():
    def blows(lead):
        return [max(1, a + lead - d) for a in range(1, 21) for d in range(1, 21)]

    hers, its = ({n: found.count(n) / 400 for n in set(found)} for found in (blows(5), blows(7)))

    @cache
    def she_strikes(her, it):
        return sum(p * (1 if n >= it else it_strikes(her, it - n)) for n, p in hers.items())

    @cache
    def it_strikes(her, it):
        return sum(p * she_strikes(her - n, it) for n, p in its.items() if n < her)

    tally = play_out(fight([hero("Ana")], [foe("Slinger", "12/0/0/4", health=None)]), 3000)
    low, high = tally.interval
    assert low < she_strikes(40, 32) < high < low + 0.04
    assert tally.falls == {0: tally.runs - tally.wins}


def test_a_seed_repeats_and_the_battle_is_left_as_it_was():
    table = fight([hero("Ana"), hero("Ben")], [foe("Slinger", "12/0/0/4")])
    before = ENGINE.dump_state(table.battle)
    assert play_out(table, 20) == play_out(table, 20) != simulate(table.battle, Tactic.SPREAD, 20, 2)
    assert ENGINE.dump_state(table.battle) == before


def test_a_background_process_gives_the_same_answer():
    table = fight([hero("Ana", "5/5/5/5", "Shield Bash")], [foe("Slinger", "12/0/0/4")])
    assert FORECASTS.submit(simulate, table.battle, Tactic.SPREAD, 20, 1).result() == play_out(table, 20)


def test_a_called_wave_enters_when_the_field_is_clear_unless_it_was_cancelled():
    table = fight([hero("Ana")], [foe(health=1)], wave(foe("Dragon", "90/90/0/0")))
    assert play_out(table, 10).wins == 0
    table.bend(bends.cancel_wave, 1)
    assert play_out(table, 10).wins == 10


def test_skills_tactics_and_ganging_up_all_move_the_odds():
    def rate(*skills, **options):
        table = fight([hero("Ana", "5/5/5/5", *skills)] * 4, [foe("Slinger", "13/0/0/4", health=38)] * 4)
        return play_out(table, 150, **options).win_rate

    plain = rate()
    assert rate("Shield Bash") > plain + 0.1
    assert rate(tactic=Tactic.WEAKEST) < plain - 0.1
    assert rate(gang_up=0) < plain - 0.1


def test_a_forecast_under_way_counts_only_what_is_left():
    table = fight([hero("Ana"), hero("Ben"), hero("Cy")], [foe(health=2)])
    table.attack("Goblin", 1, 20)
    table.bend(bends.set_health, "Cy", 0)
    tally = play_out(table, 10)
    assert (tally.lengths, tally.falls) == ([1] * 10, {0: 0, 1: 0})


def test_a_battle_that_cannot_end_is_given_up_and_the_work_is_bounded():
    table = fight([hero("Ana", "0/999/0/0")], [foe("Wall", "0/999/0/0", health=9999)])
    tally = play_out(table, 2000, work=1000, most_exchanges=50)
    assert (tally.runs, tally.unfinished, tally.wins) == (20, 20, 0)


def test_the_margin_is_never_nothing():
    assert Tally(100, 100).margin == pytest.approx(0.037, abs=0.001)
    assert Tally(400, 200).margin == pytest.approx(0.049, abs=0.001)


def test_the_chart_accounts_for_every_battle_in_minutes():
    tally = Tally(100, 85, lengths=[40] * 10 + [70] * 70 + [100] * 20)
    report = Report(fight([hero("Ana")], [foe()]).battle, Forecast(tally, tally), Pace(30))
    assert (report.minutes, report.usual_minutes, report.verdict[0]) == (35, (35, 50), "Standard")
    assert [(bar.span, bar.percent, bar.holds_median) for bar in report.bars if bar.percent] == [
        ("20 to 24", 10, False),
        ("35 to 39", 70, True),
        ("50 to 54", 20, False),
    ]
