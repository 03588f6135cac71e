"""Rearranging what a seat cannot see changes nothing that the seat is given."""

import random

import msgspec
import pytest

from tests.tabletop.specimens import all_specimens, random_game

SPECIMENS = {specimen.engine.name: specimen for specimen in all_specimens() if specimen.rearrange}

pytestmark = pytest.mark.parametrize("name", SPECIMENS)


def twins(specimen, games):
    """Pairs of states that a seat, or a watcher, should be unable to tell apart."""
    chance = random.Random(0)
    for seed in range(games):
        for state, _ in random_game(specimen, seed):
            for seat in (None, *specimen.seats(state)):
                yield seat, state, specimen.rearrange(state, seat, chance)


def test_a_seat_has_the_same_view_and_choices(name):
    specimen = SPECIMENS[name]
    engine = specimen.engine
    for seat, state, twin in twins(specimen, specimen.games // 2):
        assert msgspec.json.encode(engine.view(twin, seat)) == msgspec.json.encode(engine.view(state, seat))
        assert engine.decider(twin) == engine.decider(state)
        if seat == engine.decider(state):
            assert engine.choices(twin) == engine.choices(state)


def test_the_rearranged_states_are_sound_and_really_differ(name):
    specimen = SPECIMENS[name]
    pairs = list(twins(specimen, 2))
    for _, _, twin in pairs:
        specimen.check(twin)
    assert sum(twin != state for _, state, twin in pairs) > 0.8 * len(pairs)
