"""How fast battles are simulated, in CPU time on one core.

python -m benchmarks.battle_speed [--runs 2000] [--json]
"""

import argparse
import json
import time

from battles.forecast.fitting import STANDARD_GOAL, fit
from battles.forecast.simulation import forecast, simulate
from battles.rules import Entrant, Group, Lineup, Wave, start
from benchmarks.parties import hero, waves
from campaigns.content import starter_topics
from characters.content import starter_classes
from characters.rules.ratings import Ratings


def plain(foe: Ratings) -> Lineup:
    return Lineup((Entrant("Hero", Ratings(5, 5, 5, 5)),) * 6, (Wave((Group(Entrant("Foe", foe), 6),)),))


def with_skills(level: int) -> Lineup:
    """Six classes against the second session's six foes, fitted to a standard fight."""
    party = tuple(hero(starter, level) for starter in starter_classes()[:6])
    return fit(Lineup(party, waves(starter_topics()[1].encounters[0])), STANDARD_GOAL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--json", action="store_true", help="end with a line of JSON")
    options = parser.parse_args()

    cases = {
        "5/5/5/5 against 12/0/0/4": plain(Ratings(12, 0, 0, 4)),
        "5/5/5/5 against 5/5/5/5": plain(Ratings(5, 5, 5, 5)),
        "Classes at level 40, standard fight": with_skills(40),
        "Classes at level 80, standard fight": with_skills(80),
    }
    speeds = {}
    print(
        "| Six against six | Won | Median exchanges | Battles a second | A forecast |\n" + "| --- " * 5 + "|"
    )
    for name, lineup in cases.items():
        battle, _ = start(lineup)
        began = time.process_time()
        tally = simulate(battle, STANDARD_GOAL.tactic, options.runs, seed=1)
        simulated = time.process_time()
        forecast(battle, STANDARD_GOAL.tactic)
        seconds = time.process_time() - simulated
        speeds[name] = round(tally.runs / (simulated - began))
        print(f"| {name} | {tally.win_rate:.0%} | {tally.length()} | {speeds[name]} | {seconds:.1f} s |")
    if options.json:
        print(json.dumps({"battles_per_second": speeds}))


if __name__ == "__main__":
    main()
