"""Whole games played by programs, for the simulation commands, the benchmarks and the tests."""

import random
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from tabletop.dice import Dice, RandomDice
from tabletop.engine import Choice, Engine, Move, State

# Given a seat's view, its choices and a source of chance, a player answers with a move.
Player = Callable[[Any, list[Choice], random.Random], Move]


class Outcome(NamedTuple):
    # None for a draw.
    winner: int | None
    turns: int
    hit_limit: bool


class Summary(msgspec.Struct):
    games: int
    wins: list[int]
    draws: int
    hit_limit: int
    median_turns: float


def random_player(view: object, choices: list[Choice], chance: random.Random) -> Move:
    return chance.choice(choices).random_move(chance)


def play_games(
    engine: Engine[State, Any, Any],
    start: Callable[[Dice], State],
    players: Sequence[Player],
    games: int,
    seed: int,
) -> Iterator[State]:
    """Each game's final state. A game depends only on the seed and its own number."""
    for number in range(games):
        dice, chance = RandomDice(f"dice {seed} {number}"), random.Random(f"players {seed} {number}")
        state = start(dice)
        while (seat := engine.decider(state)) is not None:
            move = players[seat](engine.view(state, seat), engine.choices(state), chance)
            state, _ = engine.apply(state, move, dice)
        yield state


def summarise(outcomes: Iterable[Outcome], seats: int) -> Summary:
    played = list(outcomes)
    winners = [outcome.winner for outcome in played]
    return Summary(
        games=len(played),
        wins=[winners.count(seat) for seat in range(seats)],
        draws=winners.count(None),
        hit_limit=sum(outcome.hit_limit for outcome in played),
        median_turns=statistics.median(outcome.turns for outcome in played),
    )
