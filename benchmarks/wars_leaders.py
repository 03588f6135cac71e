"""Each Goblin Wars Leader's win rate among bots, with and without the table options.

python -m benchmarks.wars_leaders
"""

import argparse
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from goblin_wars.bots.players import bot
from goblin_wars.content import starter_deck
from goblin_wars.rules import ENGINE, deal
from goblin_wars.rules.cards import Card
from goblin_wars.rules.state import Options
from tabletop.simulation import play_games

DECK = starter_deck()
LEADERS = [number for number, card in enumerate(DECK) if card.is_leader]
SET_UPS = {
    "Untuned: every Leader at 3": ([replace(c, value=3) if c.is_leader else c for c in DECK], Options()),
    "No options": (DECK, Options()),
    "Regeneration once": (DECK, Options(regenerate_once=True)),
    "No Warlock": (DECK, Options(no_warlock=True)),
    "First-turn truce": (DECK, Options(first_turn_truce=True)),
}


def win_rates(deck: Sequence[Card], options: Options, seats: int, games: int, seed: int) -> list[str]:
    """For each Leader, the games won out of those in which he was dealt."""
    dealt: Counter[int] = Counter()
    won: Counter[int] = Counter()
    for end in play_games(
        ENGINE, lambda d: deal.start(deck, seats, options, d)[0], [bot] * seats, games, seed
    ):
        dealt.update(player.leader for player in end.players)
        if end.winner is not None:
            won[end.players[end.winner].leader] += 1
    return [f"{won[leader] / dealt[leader]:.0%}" if dealt[leader] else "–" for leader in LEADERS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", choices=range(2, 7), default=[2, 4])
    parser.add_argument("--games", type=int, default=1500, help="for each line")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    print(f"| Seats | Set-up | {' | '.join(DECK[leader].name for leader in LEADERS)} |")
    print("| --- " * (2 + len(LEADERS)) + "|")
    for seats in arguments.seats:
        for name, (deck, options) in SET_UPS.items():
            if seats < deal.MOST_SEATS or not options.no_warlock:
                rates = win_rates(deck, options, seats, arguments.games, arguments.seed)
                print(f"| {seats} | {name} | {' | '.join(rates)} |", flush=True)


if __name__ == "__main__":
    main()
