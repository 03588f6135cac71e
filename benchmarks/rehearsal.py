"""Try any way of playing on the shipped chapters, with the site's fit and pacing. It needs no database.

plan = prepare(2, [("Rogue", 30), ("Dwarf", 46), ("Cleric", 25)], "standard", seed=1)
played = play_out(plan, lambda state, random: ENGINE.choices(state)[0].move(), seed=1)
print(played.states[-1].result, played.nudges)
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from random import Random

from battles.forecast.fitting import Difficulty
from battles.forecast.players import Player
from battles.pacing import Fit, Terms, fit_to_room
from battles.pacing.playing import steps
from battles.rules import ENGINE, BattleState, Lineup, start
from battles.twists import has_second_chances, pause_seconds
from benchmarks.parties import hero, waves
from campaigns.content import starter_topics
from characters.content import starter_classes
from tabletop.dice import RandomDice
from tabletop.engine import Move, check_move

MOST_STEPS = 400


@dataclass(frozen=True)
class Played:
    # The opening state, and then a copy after every step: a move, a hint, a nudge or a second chance.
    states: list[BattleState]
    nudges: int


def prepare(
    chapter: int,
    heroes: Iterable[tuple[str, int]],
    difficulty: str = "standard",
    seed: int | str = 1,
) -> Fit:
    """`heroes` are each a class's name and a level."""
    return fit_to_room(*battle_for(chapter, heroes, difficulty), seed)


def battle_for(
    chapter: int, heroes: Iterable[tuple[str, int]], difficulty: str = "standard"
) -> tuple[Lineup, Terms]:
    """The chapter's encounter as it is written, and what set-up would ask of it."""
    topics, classes = starter_topics(), {starter.name: starter for starter in starter_classes()}
    if not 1 <= chapter <= len(topics):
        raise ValueError(f"The chapters are 1 to {len(topics)}, so there is no chapter {chapter}.")
    party = []
    for name, level in heroes:
        if name not in classes:
            raise ValueError(f"There is no class “{name}”. The classes are: {', '.join(classes)}.")
        party.append(hero(classes[name], level))
    encounter = topics[chapter - 1].encounters[0]
    lineup = Lineup(
        tuple(party),
        waves(encounter),
        help_allowed=encounter.allows_help,
        second_chances=has_second_chances(encounter.twists),
    )
    terms = Terms(
        Difficulty(difficulty), pause_seconds=pause_seconds(encounter.twists), tactic=encounter.tactic
    )
    return lineup, terms


def play_out(plan: Fit, player: Player, seed: int | str = 1, *, seconds_per_exchange: float = 30) -> Played:
    """One battle with automatic nudges. If it is given up after 400 steps, its last state has no result."""

    def checked(battle: BattleState, chance: Random) -> Move:
        move = player(battle.copy(), chance)
        check_move(ENGINE.choices(battle), move)
        return move

    opening = start(plan.lineup)
    dice, chance = RandomDice(f"dice {seed}"), Random(f"player {seed}")
    played = steps(plan.plan, opening, checked, dice, chance, seconds_per_exchange)
    states = [opening[0], *(battle.copy() for battle, _ in islice(played, MOST_STEPS))]
    return Played(states, len(states[-1].nudges))
