"""Goblin Rush with the starter deck: how strong the bots are, how fast, and whether the deck is fair.

python -m benchmarks.rush_bots
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Sequence

from goblin_rush.bots.lookahead import strong
from goblin_rush.bots.simple import easy, greedy
from goblin_rush.content import starter_cards
from goblin_rush.rules import ENGINE, turns
from goblin_rush.rules.state import Ending, State
from goblin_rush.rules.view import View
from tabletop.dice import Dice
from tabletop.engine import Choice, Move
from tabletop.simulation import Player, play_games, random_player

CARDS = starter_cards()


class Watched:
    """A player, with the CPU time that it took over each decision and what it did with each card."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.seconds: list[float] = []
        self.uses: Counter[tuple[str, int]] = Counter()

    def __call__(self, view: View, choices: list[Choice], chance: random.Random) -> Move:
        began = time.process_time()
        move = self.player(view, choices, chance)
        if len(choices) > 1:
            self.seconds.append(time.process_time() - began)
        if move.args:
            self.uses[move.kind, move.args[0]] += 1
        return move


def play(players: Sequence[Player], games: int, seed: int) -> list[tuple[int, State]]:
    """Each game's starting seat and final state."""
    starters = []

    def deal(dice: Dice) -> State:
        state, _ = turns.start(CARDS, dice)
        starters.append(state.seat)
        return state

    finals = list(play_games(ENGINE, deal, players, games, seed))
    return list(zip(starters, finals, strict=True))


def report_balance(games: int, seed: int) -> None:
    bot = Watched(easy)
    played = play([bot, bot], games, seed)
    starter_wins = sum(turns.winner(state) == starter for starter, state in played)
    at_limit = sum(bool(state.outcome and state.outcome.ending is Ending.TURN_LIMIT) for _, state in played)
    print(f"easy against easy, {games} games")
    print(f"  the starter won {starter_wins / games:.1%}, and {at_limit / games:.2%} reached the turn limit")
    print(f"  median turns {statistics.median(state.turns for _, state in played):g}")
    print(f"  {'card':<16}{'placed':>8}{'effect':>8}{'fought':>8}")
    for index, card in enumerate(CARDS):
        counts = (bot.uses[kind, index] for kind in (turns.PLACE, turns.USE, turns.FIGHT))
        print(f"  {card.name:<16}" + "".join(f"{count:>8}" for count in counts), flush=True)


def report_strength(games: int, seed: int) -> None:
    bot = Watched(strong)
    for name, rival in {"random": random_player, "greedy": greedy, "easy": easy}.items():
        wins = sum(turns.winner(state) == 0 for _, state in play([bot, rival], games, seed))
        print(f"bot against {name}: won {wins} of {games} ({wins / games:.1%})", flush=True)
    median, longest = statistics.median(bot.seconds) * 1000, max(bot.seconds) * 1000
    print(f"CPU time over {len(bot.seconds)} decisions: median {median:.0f} ms, longest {longest:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--easy-games", type=int, default=2000)
    parser.add_argument("--bot-games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    report_balance(flags.easy_games, flags.seed)
    report_strength(flags.bot_games, flags.seed)
