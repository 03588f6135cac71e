"""Fit the five encounters at standard to nine parties each, and check every fit with fresh dice.

python -m benchmarks.fit_campaign [--runs 1000] [--seed 1] [--json]

This is the fit of the `forecast` command, for a party that plays well. benchmarks.pacing measures the site's.
"""

import argparse
import json
import statistics
import time

from battles.forecast.fitting import STANDARD_GOAL as GOAL
from battles.forecast.fitting import fit
from battles.forecast.simulation import simulate
from battles.rules import Lineup, start
from benchmarks.pacing import cases
from benchmarks.parties import hero, waves
from campaigns.content import starter_topics
from characters.content import starter_classes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=1000, help="battles that check each fit")
    parser.add_argument("--seed", type=int, default=1, help="draws the parties' classes and all dice")
    parser.add_argument("--json", action="store_true", help="end with a line of JSON")
    options = parser.parse_args()

    classes, seconds, landed = {starter.name: starter for starter in starter_classes()}, [], 0
    print("| Session | Heroes | Homework | Won | Median minutes | CPU seconds | |\n" + "| --- " * 7 + "|")
    for case in cases(options.seed):
        party = tuple(hero(classes[name], level) for name, level in case.heroes)
        lineup = Lineup(party, waves(starter_topics()[case.chapter - 1].encounters[0]))
        began = time.process_time()
        fitted = fit(lineup, GOAL, options.seed)
        seconds.append(time.process_time() - began)
        check = simulate(start(fitted)[0], GOAL.tactic, options.runs, f"check {options.seed}")
        met = GOAL.chance_is_met(check) and GOAL.length_is_met(check)
        landed += met
        print(
            f"| {case.chapter} | {len(party)} | {case.homework} | {check.win_rate:.1%} "
            f"| {check.length() / 2} | {seconds[-1]:.1f} | {'' if met else 'missed'} |",
            flush=True,
        )
    median, slowest = round(statistics.median(seconds), 1), round(max(seconds), 1)
    print(f"\n{landed} of {len(seconds)} landed. A fit took {median} CPU seconds, and {slowest} at most.")
    if options.json:
        print(json.dumps({"fits": len(seconds), "landed": landed, "median_s": median, "slowest_s": slowest}))


if __name__ == "__main__":
    main()
