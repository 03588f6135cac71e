"""Every pacing figure, over the five chapters and parties of 3, 5 and 8 with no, all or mixed homework.

python -m benchmarks.pacing [rooms] [easy] [hard] [hall] [--runs 300] [--seed 1] [--cases]

A case is one chapter and one party, whose classes are drawn by the seed. Every battle is on fresh dice.
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise, product
from math import sqrt
from statistics import fmean, median

from battles.forecast.players import ORDINARY, Player
from battles.pacing import Fit, advise, clock_at, history_of
from battles.pacing.hall_fitting import fit_together
from battles.pacing.playing import steps
from battles.rules import ENGINE, Result, start
from battles.rules.tactics import suggest
from benchmarks.rehearsal import MOST_STEPS, battle_for, play_out, prepare
from benchmarks.turn_quality import has_real_choice, has_something_worth_doing
from benchmarks.ways_of_playing import HELD_OUT, TUNED, only_ends_turns
from characters.content import starter_classes
from characters.rules.ratings import STARTING_LEVEL
from tabletop.dice import RandomDice

# Levels gained a session: a win alone, or a win and all sixteen crystals. A mixed party takes these in turn.
HOMEWORK = {"none": (5,), "all": (21,), "mixed": (5, 21, 13)}
WANTED = {"standard": (0.80, 0.92), "easy": (0.95, 1.0), "hard": (0.50, 0.70)}
HALL_PARTIES = 50


@dataclass
class Case:
    chapter: int
    homework: str
    heroes: list[tuple[str, int]]


@dataclass
class Record:
    """Some battles of one case. Each list has an entry for each battle."""

    won: list[bool] = field(default_factory=list)
    minutes: list[float] = field(default_factory=list)
    halved: list[bool] = field(default_factory=list)
    long_unconscious: list[bool] = field(default_factory=list)
    nudges: list[int] = field(default_factory=list)
    helped: list[bool] = field(default_factory=list)


def cases(seed: int, sizes: Iterable[int] = (3, 5, 8)) -> Iterator[Case]:
    chance = random.Random(seed)
    for chapter, size, (homework, gains) in product(range(1, 6), sizes, HOMEWORK.items()):
        levels = [STARTING_LEVEL + (chapter - 1) * gains[place % len(gains)] for place in range(size)]
        classes = chance.sample(starter_classes(), size)
        yield Case(chapter, homework, [(c.name, level) for c, level in zip(classes, levels, strict=True)])


def played(fit: Fit, player: Player, runs: int, dice: RandomDice, seconds: float = 30) -> Record:
    record, opening, size = Record(), start(fit.lineup), len(fit.lineup.heroes)
    full_health = sum(hero.full_health for hero in fit.lineup.heroes)
    for _ in range(runs):
        down: Counter[int] = Counter()
        lowest, counted = full_health, 0
        for battle, _ in islice(steps(fit.plan, opening, player, dice, dice.random, seconds), MOST_STEPS):
            healths = [hero.health for hero in battle.fighters[:size]]
            lowest = min(lowest, sum(healths))
            if battle.exchanges > counted and not all(healths):
                down.update(place for place, health in enumerate(healths) if not health)
            counted = battle.exchanges
        record.won.append(battle.result is Result.WON)
        record.minutes.append((battle.exchanges * seconds + fit.plan.terms.pause_seconds) / 60)
        record.halved.append(2 * lowest <= full_health)
        record.long_unconscious.append(max(down.values(), default=0) * seconds >= 600)
        record.nudges.append(len(battle.nudges))
        record.helped.append(any(kind.eases for kind in battle.nudges))
    return record


def report_difficulty(difficulty: str, fits: list[Fit], records: list[Record]) -> None:
    (least, most), rates = WANTED[difficulty], [fmean(record.won) for record in records]
    forecasts = [fit.plan.forecast.ordinary for fit in fits if fit.plan.forecast]
    errors = [abs(rate - forecast) for rate, forecast in zip(rates, forecasts, strict=True)]
    print(
        f"{difficulty}: an ordinary room wins {fmean(rates):.1%} ({min(rates):.0%} to {max(rates):.0%}). "
        f"{sum(least <= rate <= most for rate in rates)} of {len(rates)} cases are in range. The forecast is "
        f"within 7 points in {sum(error <= 0.07 for error in errors)}, "
        f"and {100 * max(errors):.0f} off at worst.",
        flush=True,
    )


def report_rooms(rooms: dict[str, list[Record]]) -> None:
    print(
        "| Way of playing | Cases met | Won | Worst case | Median minutes | Over by 40 minutes | Halved "
        "| Ten minutes down | Nudges | Needed no help |\n" + "| --- " * 10 + "|"
    )
    for name, records in rooms.items():
        rates, lengths = [fmean(r.won) for r in records], [median(r.minutes) for r in records]
        met = sum(rate >= 0.6 and 28 <= length <= 42 for rate, length in zip(rates, lengths, strict=True))
        print(
            f"| {name} | {met} | {fmean(rates):.0%} | {min(rates):.0%} "
            f"| {min(lengths):.0f} to {max(lengths):.0f} "
            f"| {fmean(m <= 40 for r in records for m in r.minutes):.0%} "
            f"| {fmean(fmean(r.halved) for r in records):.0%} "
            f"| {fmean(fmean(r.long_unconscious) for r in records):.0%} "
            f"| {fmean(fmean(r.nudges) for r in records):.1f} "
            f"| {1 - fmean(fmean(r.helped) for r in records):.0%} |"
        )


def report_turns(fitted: list[tuple[Case, Fit]], runs: int) -> None:
    counts: dict[tuple[int, str], list[float]] = defaultdict(list)
    for (case, fit), seed in product(fitted, range(runs)):
        states, size = play_out(fit, ORDINARY, seed).states, len(case.heroes)
        weakest, dealt = min(range(size), key=lambda place: case.heroes[place][1]), [0] * size
        is_mixed = case.homework == "mixed" and case.chapter > 1
        for before, after in pairwise(states):
            if before.acting >= size or after.exchanges == before.exchanges:
                continue
            foes = zip(before.fighters[size:], after.fighters[size:], strict=False)
            dealt[before.acting] += sum(max(0, old.health - new.health) for old, new in foes)
            if not before.has_acted and (case.chapter > 1 or 1 not in before.waiting):
                counts[case.chapter, "choice"].append(has_real_choice(before))
                if is_mixed and before.acting == weakest:
                    counts[case.chapter, "worth"].append(has_something_worth_doing(before))
        if is_mixed:
            counts[case.chapter, "share"].append(dealt[weakest] / fmean(dealt))
    print(
        "| Chapter | A real choice | The weakest has something worth doing | Her damage, of an even share |"
    )
    print("| --- " * 4 + "|")
    for chapter in range(1, 6):
        found = [counts[chapter, figure] for figure in ("choice", "worth", "share")]
        print(f"| {chapter} | {' | '.join(f'{fmean(each):.0%}' if each else '–' for each in found)} |")


def report_advice(fits: list[Fit]) -> None:
    """As the site does it, which counts the whole history afresh for each move."""
    dice, seconds = RandomDice("advice"), []
    for fit in fits:
        battle, events = start(fit.lineup)
        while not battle.result:
            began = time.thread_time()
            clock = clock_at(fit.plan, battle.exchanges, 30 * battle.exchanges)
            advise(fit.plan, battle, history_of(battle, events), clock)
            seconds.append(time.thread_time() - began)
            is_hero, tactic = battle.fighters[battle.acting].hero, fit.plan.terms.tactic
            move = ORDINARY(battle, dice.random) if is_hero else suggest(battle, tactic, dice.random)
            battle, more = ENGINE.apply(battle, move, dice)
            events += more
    print(f"Advice takes {1000 * median(seconds):.2f} ms of CPU, and {1000 * max(seconds):.1f} at most.")


def rooms(runs: int, seed: int, each_case: bool) -> None:
    ways = [(name, player, 30) for name, player in TUNED.items()]
    ways += [(f"{name} (held out)", player, 30) for name, player in HELD_OUT.items()]
    ways += [(f"Ordinary, at {seconds} s an exchange", ORDINARY, seconds) for seconds in (15, 50)]
    fitted, fit_seconds, records, idle = [], [], defaultdict(list), Counter[Result | None]()
    for number, case in enumerate(cases(seed)):
        began, dice = time.process_time(), RandomDice(f"check {seed} {number}")
        fit = prepare(case.chapter, case.heroes, "standard", f"{seed} {number}")
        fit_seconds.append(time.process_time() - began)
        fitted.append((case, fit))
        records["Ordinary"].append(played(fit, ORDINARY, runs, dice))
        for name, player, seconds in ways:
            records[name].append(
                played(fit, player, max(1, runs // (5 if seconds == 30 else 15)), dice, seconds)
            )
        idle.update(play_out(fit, only_ends_turns, each).states[-1].result for each in range(2))
        if each_case:
            wins = " ".join(f"{fmean(each[-1].won):4.0%}" for each in records.values())
            print(case.chapter, len(case.heroes), f"{case.homework:5}", wins, flush=True)
    fits = [fit for _, fit in fitted]
    report_difficulty("standard", fits, records["Ordinary"])
    report_rooms(records)
    print(f"A party that only ends its turns lost {idle[Result.LOST]} of {idle.total()}.")
    print(f"A fit took a median {median(fit_seconds):.1f} CPU seconds, and {max(fit_seconds):.1f} at most.")
    report_turns(fitted, max(1, runs // 50))
    report_advice(fits)


def difficulty(name: str, runs: int, seed: int) -> None:
    fits = [prepare(c.chapter, c.heroes, name, f"{seed} {number}") for number, c in enumerate(cases(seed))]
    dice = RandomDice(f"check {seed}")
    report_difficulty(name, fits, [played(fit, ORDINARY, runs, dice) for fit in fits])


def closely_checked(fit: Fit, runs: int, dice: RandomDice) -> Record:
    """Twice `runs` battles, and up to ten times while the dice could decide whether it is in range."""
    record = played(fit, ORDINARY, 2 * runs, dice)
    while len(record.won) < 10 * runs and is_too_close_to_call(record):
        record.won += played(fit, ORDINARY, runs, dice).won
    return record


def is_too_close_to_call(record: Record) -> bool:
    """Whether its win rate is within two standard errors of either end of the standard range."""
    rate, runs = fmean(record.won), len(record.won)
    return any(abs(rate - end) < 2 * sqrt(end * (1 - end) / runs) for end in WANTED["standard"])


def part_of_hall(chapter: int, runs: int, seed: int) -> tuple[float, list[Fit], list[Record]]:
    """The CPU seconds, fits and checks of one chapter's parties. Only they can learn from each other."""
    chosen = random.Random(seed).sample(list(cases(seed, (6,) * 4)), HALL_PARTIES)
    battles = [battle_for(chapter, case.heroes) for case in chosen if case.chapter == chapter]
    began, terms = time.process_time(), battles[0][1]
    fits = fit_together([lineup for lineup, _ in battles], terms, f"{seed} {chapter}", HALL_PARTIES)
    seconds, dice = time.process_time() - began, RandomDice(f"check {seed} {chapter}")
    return seconds, fits, [closely_checked(fit, runs, dice) for fit in fits]


def report_hall(parts: list[tuple[float, list[Fit], list[Record]]]) -> None:
    alone = [seconds * HALL_PARTIES / len(fits) for seconds, fits, _ in parts]
    print(
        f"{HALL_PARTIES} parties of six were fitted in {sum(part[0] for part in parts):.0f} CPU seconds. "
        f"All in one chapter, they would take {min(alone):.0f} to {max(alone):.0f}."
    )
    records = [record for _, _, each in parts for record in each]
    report_difficulty("standard", [fit for _, fits, _ in parts for fit in fits], records)
    lengths = [median(record.minutes) for record in records]
    print(
        f"Too close to call: {sum(map(is_too_close_to_call, records))}. "
        f"Median minutes: {min(lengths):.0f} to {max(lengths):.0f}."
    )


def main() -> None:
    known = ["rooms", "easy", "hard", "hall"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(known)}; all of them by default")
    parser.add_argument(
        "--runs", type=int, default=300, help="an ordinary room's battles a case; others play fewer"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", action="store_true", help="print each case's wins, by way of playing")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(known):
        parser.error(f"there is no part called {unknown.pop()}")
    for part in options.parts or known:
        if part == "rooms":
            rooms(options.runs, options.seed, options.cases)
        elif part == "hall":
            report_hall([part_of_hall(chapter, options.runs, options.seed) for chapter in range(1, 6)])
        else:
            difficulty(part, options.runs, options.seed)


if __name__ == "__main__":
    main()
