"""How well and how fast the Goblin Wars bot plays with the starter deck.

python -m benchmarks.wars_bots

Each line is what `manage.py simulate_wars` gives for those seats, with the bot's thinking time added.
"""

import argparse
import random
import time

from goblin_wars.bots import PLAYERS, outcome
from goblin_wars.content import starter_deck
from goblin_wars.rules import ENGINE, deal
from goblin_wars.rules.state import Options
from goblin_wars.rules.view import View
from tabletop.engine import Choice, Move
from tabletop.simulation import play_games, summarise

LINE_UPS = [
    ["bot", "random", "random", "random"],
    ["bot", "passive"],
    ["bot", "passive", "passive", "passive"],
    *(["bot"] * seats for seats in range(deal.FEWEST_SEATS, deal.MOST_SEATS + 1)),
]


def measure(names: list[str], games: int, seed: int) -> str:
    slowest = 0.0

    def timed_bot(view: View, choices: list[Choice], chance: random.Random) -> Move:
        nonlocal slowest
        began = time.process_time()
        move = PLAYERS["bot"](view, choices, chance)
        slowest = max(slowest, time.process_time() - began)
        return move

    players = [timed_bot if name == "bot" else PLAYERS[name] for name in names]
    ends = play_games(
        ENGINE, lambda d: deal.start(starter_deck(), len(names), Options(), d)[0], players, games, seed
    )
    result = summarise(map(outcome, ends), len(names))
    shares = " | ".join(f"{count / games:.1%}" for count in (result.wins[0], result.draws, result.hit_limit))
    return f"| {','.join(names)} | {shares} | {result.median_turns:g} | {slowest * 1000:.0f} ms |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each line")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print("| Seats | First seat wins | Draws | Round limit | Median turns | Slowest decision (CPU) |")
    print("| --- " * 6 + "|")
    for names in LINE_UPS:
        print(measure(names, arguments.games, arguments.seed), flush=True)


if __name__ == "__main__":
    main()
