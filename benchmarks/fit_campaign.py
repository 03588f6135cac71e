"""Fit the five encounters at standard to nine parties each, and check every fit with fresh dice.

python -m benchmarks.fit_campaign [--runs 1000] [--seed 1] [--json]
"""

import argparse
import json
import random
import statistics
import time

from battles.forecast.fitting import STANDARD_GOAL as GOAL
from battles.forecast.fitting import fit
from battles.forecast.simulation import simulate
from battles.rules import Lineup, start
from benchmarks.parties import hero, waves
from campaigns.content import starter_topics
from characters.content import starter_classes
from characters.rules.ratings import STARTING_LEVEL

# Levels gained a session: a win alone, or a win and all sixteen crystals. A mixed party takes these in turn.
HOMEWORK = {"none": (5,), "all": (21,), "mix": (5, 21, 13)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=1000, help="battles that check each fit")
    parser.add_argument("--seed", type=int, default=1, help="draws the parties' classes and all dice")
    parser.add_argument("--json", action="store_true", help="end with a line of JSON")
    options = parser.parse_args()

    chance, seconds, landed = random.Random(options.seed), [], 0
    print("| Session | Heroes | Homework | Won | Median minutes | CPU seconds | |\n" + "| --- " * 7 + "|")
    for earlier, topic in enumerate(starter_topics()):
        for size in (3, 5, 8):
            for homework, gains in HOMEWORK.items():
                party = tuple(
                    hero(starter, STARTING_LEVEL + earlier * gains[place % len(gains)])
                    for place, starter in enumerate(chance.sample(starter_classes(), size))
                )
                began = time.process_time()
                fitted = fit(Lineup(party, waves(topic.encounters[0])), GOAL, options.seed)
                seconds.append(time.process_time() - began)
                check = simulate(start(fitted)[0], GOAL.tactic, options.runs, f"check {options.seed}")
                met = GOAL.chance_is_met(check) and GOAL.length_is_met(check)
                landed += met
                print(
                    f"| {earlier + 1} | {size} | {homework} | {check.win_rate:.1%} | {check.length() / 2} "
                    f"| {seconds[-1]:.1f} | {'' if met else 'missed'} |",
                    flush=True,
                )
    median, slowest = round(statistics.median(seconds), 1), round(max(seconds), 1)
    print(f"\n{landed} of {len(seconds)} landed. A fit took {median} CPU seconds, and {slowest} at most.")
    if options.json:
        print(json.dumps({"fits": len(seconds), "landed": landed, "median_s": median, "slowest_s": slowest}))


if __name__ == "__main__":
    main()
