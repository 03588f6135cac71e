"""What an engine supplies to the random-play and secrecy suites, as SPECIMEN in tests/<app>/specimen.py."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from tabletop.dice import RandomDice
from tabletop.engine import Engine
from tabletop.simulation import random_player


@dataclass(frozen=True)
class Specimen:
    engine: Engine
    # A first state for a seed. Vary the seats and options with the seed.
    start: Callable[[int], Any]
    # Asserts what must hold in every state.
    check: Callable[[Any], None]
    # (state, seat or None, chance) -> a new state that differs only in what that seat cannot see.
    # None for a game without secrets.
    rearrange: Callable[[Any, int | None, random.Random], Any] | None = None
    # Every seat of a state, for a game with secrets.
    seats: Callable[[Any], range] = lambda state: range(2)
    games: int = 12
    # Random play that goes on for longer than this has failed to end.
    most_moves: int = 5000


def all_specimens():
    paths = sorted(Path(__file__).parent.parent.glob("*/specimen.py"))
    return [import_module(f"tests.{path.parent.name}.specimen").SPECIMEN for path in paths]


def random_game(specimen, seed):
    """Every state of one game of random play, each with the events that led to it."""
    engine, dice, chance = specimen.engine, RandomDice(seed), random.Random(seed)
    state, events = specimen.start(seed), []
    for _ in range(specimen.most_moves):
        yield state, events
        if engine.decider(state) is None:
            return
        state, events = engine.apply(state, random_player(None, engine.choices(state), chance), dice)
    raise AssertionError(f"Game {seed} of {engine.name} did not end.")
