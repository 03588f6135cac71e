"""How far the win rate of a standard fight moves when one hero's class is swapped for another.

python -m benchmarks.class_balance [--runs 300] [--party 5] [--seed 1] [--json]

Each of the five encounters is fitted to a party whose last seat holds the all-rounder, and whose other
classes are drawn by the seed. Every class then takes that seat against the same foes,
played by an ordinary room.
"""

import argparse
import json
import random
from statistics import fmean

from msgspec.structs import replace

from battles.forecast.players import ORDINARY
from battles.pacing import Plan, Terms, fit_to_room
from battles.pacing.playing import play_batch
from battles.rules import Lineup, start
from benchmarks.parties import hero, waves
from campaigns.content import starter_topics
from characters.content import starter_classes
from tabletop.dice import RandomDice

LEVELS = (20, 40, 80)
# Nudges would hide the difference.
UNSTEERED = Terms(nudged=False)


def standard_fights(level: int, size: int, seed: int) -> list[Lineup]:
    chance, classes = random.Random(seed), starter_classes()
    all_rounder = next(starter for starter in classes if starter.key == "dwarf")
    fights = []
    for topic in starter_topics():
        party = tuple(hero(starter, level) for starter in (*chance.sample(classes, size - 1), all_rounder))
        fights.append(fit_to_room(Lineup(party, waves(topic.encounters[0])), UNSTEERED, seed).lineup)
    return fights


def win_rates(fights: list[Lineup], level: int, runs: int, seed: int) -> dict[str, list[float]]:
    """For each class in the last seat, the percentage won of each fight."""
    return {
        starter.name: [
            100
            * play_batch(
                Plan(UNSTEERED, 0), start(swapped), ORDINARY, RandomDice(seed), runs * UNSTEERED.exchanges
            ).win_rate
            for swapped in (replace(f, heroes=(*f.heroes[:-1], hero(starter, level))) for f in fights)
        ]
        for starter in starter_classes()
    }


def gap(rates: list[float]) -> float:
    return round(max(rates) - min(rates), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--runs", type=int, default=300, help="about this many battles for each class in each fight"
    )
    parser.add_argument("--party", type=int, default=5, choices=range(2, 10), help="heroes in the party")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--json", action="store_true", help="end with a line of JSON")
    options = parser.parse_args()

    rates = [
        win_rates(standard_fights(level, options.party, options.seed), level, options.runs, options.seed)
        for level in LEVELS
    ]
    gaps = [gap([fmean(fights) for fights in table.values()]) for table in rates]
    by_fight = [[gap(list(fight)) for fight in zip(*table.values(), strict=True)] for table in rates]
    rows = [
        ["Class", *(f"Level {level}" for level in LEVELS)],
        ["---"] * 4,
        *([name, *(f"{fmean(table[name]):.1f}%" for table in rates)] for name in rates[0]),
        ["Best less worst", *map(str, gaps)],
        ["The same, encounter by encounter", *(", ".join(f"{g:.0f}" for g in level) for level in by_fight)],
    ]
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))
    if options.json:
        print(json.dumps({"levels": LEVELS, "gaps": gaps, "gaps_by_encounter": by_fight}))


if __name__ == "__main__":
    main()
