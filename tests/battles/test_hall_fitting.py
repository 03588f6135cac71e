"""Fitting a hall's parties together. benchmarks/pacing.py measures fifty of them."""

from collections.abc import Hashable
from dataclasses import fields
from statistics import fmean, median

import pytest

from battles.forecast.players import ORDINARY
from battles.pacing import history_of
from battles.pacing.hall_fitting import fit_together, in_groups
from battles.rules import start
from benchmarks.pacing import cases, played
from benchmarks.rehearsal import battle_for
from tabletop.dice import RandomDice


@pytest.mark.slow
def test_unlike_parties_each_usually_win_on_time_as_forecast():
    battles = [battle_for(3, case.heroes) for case in cases(1, (5,)) if case.chapter == 3]
    for fit in fit_together([lineup for lineup, _ in battles], battles[0][1], 1, parties=50):
        record = played(fit, ORDINARY, 120, RandomDice(1))
        # Seven points, and five more for the luck of so few battles.
        assert abs(fmean(record.won) - fit.plan.forecast.ordinary) <= 0.12
        assert 0.75 <= fit.plan.forecast.ordinary <= 0.95
        assert 28 <= median(record.minutes) <= 40


@pytest.mark.parametrize(("parties", "sizes"), [(0, []), (1, [1]), (5, [5]), (50, [17, 17, 16])])
def test_every_party_is_in_one_of_some_even_groups(parties, sizes):
    groups = in_groups(list(range(parties)))
    assert [len(group) for group in groups] == sizes
    assert sorted(party for group in groups for party in group) == list(range(parties))


def test_the_branches_of_a_forked_battle_share_nothing_that_changes():
    history = history_of(*start(battle_for(2, [("Rogue", 30)])[0]))
    twin = history.copy()
    assert twin == history
    parts = [
        field.name for field in fields(history) if not isinstance(getattr(history, field.name), Hashable)
    ]
    assert parts and not any(getattr(history, name) is getattr(twin, name) for name in parts)
