"""What every engine must do, shown by seeded random play."""

import random
from functools import cache

import msgspec
import pytest

from tabletop.dice import RandomDice
from tabletop.engine import IllegalMove, Move
from tests.tabletop.specimens import all_specimens, random_game

SPECIMENS = {specimen.engine.name: specimen for specimen in all_specimens()}
STATES_PROBED = 250

pytestmark = pytest.mark.parametrize("name", SPECIMENS)


@cache
def steps(name):
    specimen = SPECIMENS[name]
    return [step for seed in range(specimen.games) for step in random_game(specimen, seed)]


def some_states(name):
    states = [state for state, _ in steps(name)]
    return random.Random(0).sample(states, min(STATES_PROBED, len(states)))


def test_the_invariants_hold_in_every_state(name):
    for state, _ in steps(name):
        SPECIMENS[name].check(state)


def test_there_are_choices_exactly_while_someone_must_decide(name):
    engine = SPECIMENS[name].engine
    for state, _ in steps(name):
        choices = engine.choices(state)
        assert bool(choices) == (engine.decider(state) is not None)
        assert len({choice.key for choice in choices}) == len(choices)
        assert all(0 <= choice.least <= choice.most <= len(choice.options) for choice in choices)


def test_every_state_and_event_survives_being_stored(name):
    engine = SPECIMENS[name].engine
    for state, events in steps(name):
        assert engine.load_state(engine.dump_state(state)) == state
        assert engine.load_events(msgspec.json.encode(events).decode()) == events


def test_the_same_seed_gives_the_same_game(name):
    first = list(random_game(SPECIMENS[name], 0))
    assert first == steps(name)[: len(first)]


def test_every_offered_choice_is_accepted_and_leaves_the_old_state_alone(name):
    specimen, chance = SPECIMENS[name], random.Random(1)
    engine = specimen.engine
    for state in some_states(name):
        stored = engine.dump_state(state)
        for choice in engine.choices(state):
            for count in {choice.least, choice.most}:
                after, _ = engine.apply(
                    state, choice.move(chance.sample(choice.options, count)), RandomDice(1)
                )
                specimen.check(after)
        assert engine.dump_state(state) == stored


def test_a_stored_game_plays_on_as_the_original_would(name):
    engine, chance = SPECIMENS[name].engine, random.Random(2)
    for state in some_states(name):
        if choices := engine.choices(state):
            move = chance.choice(choices).random_move(chance)
            restored = engine.load_state(engine.dump_state(state))
            assert engine.apply(restored, move, RandomDice(2)) == engine.apply(state, move, RandomDice(2))


def moves_not_offered(choices, elsewhere, chance):
    offered = {choice.key for choice in choices}
    yield Move("no such move")
    for choice in chance.sample(elsewhere, min(8, len(elsewhere))):
        if choice.key not in offered:
            yield choice.random_move(chance)
    for choice in choices:
        enough = choice.options[: choice.least]
        yield Move(choice.kind, (*choice.args, 999), enough)
        yield choice.move([*enough[1:], 999])
        if choice.options:
            yield choice.move([choice.options[0]] * max(2, choice.least))
        if choice.least:
            yield choice.move(enough[1:])
        if choice.most < len(choice.options):
            yield choice.move(choice.options[: choice.most + 1])


def test_any_other_move_is_refused_and_changes_nothing(name):
    engine, chance, states = SPECIMENS[name].engine, random.Random(3), some_states(name)
    elsewhere = list({choice.key: choice for state in states for choice in engine.choices(state)}.values())
    for state in [*states, steps(name)[-1][0]]:
        stored = engine.dump_state(state)
        for move in moves_not_offered(engine.choices(state), elsewhere, chance):
            with pytest.raises(IllegalMove):
                engine.apply(state, move, RandomDice(3))
        assert engine.dump_state(state) == stored
