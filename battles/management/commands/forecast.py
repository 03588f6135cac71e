import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from battles.forecast.fitting import WIN_RATES, Difficulty, Goal, fit
from battles.forecast.lifting import lifted
from battles.forecast.report import USUAL_MINUTES, Pace, Report
from battles.forecast.scaling import groups
from battles.forecast.simulation import MOST_EXCHANGES, Forecast, simulate
from battles.models import Foe
from battles.pacing import Terms, fit_to_room, forecast_sentence, plan_as_written
from battles.rules import Entrant, Group, Lineup, Wave, start
from battles.rules.tactics import Tactic
from characters.models import CharacterClass
from characters.rules.ratings import Ratings

MOST_RUNS = 1_000_000
MOST_SCATTERED_RUNS = 1000
MOST_MINUTES = 180


class Command(BaseCommand):
    help = "Simulate a party against some foes. Ratings are written attack/defense/magic/speed."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "--hero",
            action="append",
            required=True,
            help="5/5/5/5 (no abilities), Halfling:5/3/3/9, or just Halfling. Repeat it for each hero.",
        )
        add(
            "--foe",
            action="append",
            required=True,
            help="12/0/0/4 (no abilities), 'Bridge Troll:20/2/8/3', or just the name. Repeat for each foe.",
        )
        add("--tactic", choices=[t.value for t in Tactic], default="spread", help="Default: %(default)s.")
        add("--runs", type=int, default=2000, help="How many battles. Default: %(default)s.")
        add("--seed", type=int, default=1, help="The same seed gives the same result. Default: %(default)s.")
        add("--unlock", action="store_true", help="Heroes have their skills at any level.")
        add("--lift", action="store_true", help="Raise heroes below the party's average level to it.")
        add("--fit", choices=[d.value for d in Difficulty], help="Fit the foes to the party first.")
        add("--minutes", type=int, default=USUAL_MINUTES, help="The length to fit. Default: %(default)s.")
        add(
            "--paced",
            action="store_true",
            help="Forecast and fit as the site does, for an ordinary room with nudges. "
            "The site's default tactic and number of runs are used.",
        )
        add("--json", action="store_true", help="Print the result as one line of JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        for flag, most in (("runs", MOST_RUNS), ("minutes", MOST_MINUTES)):
            if not 1 <= options[flag] <= most:
                raise CommandError(f"--{flag} must be from 1 to {most:,}, not {options[flag]}.")
        lineup, tactic, pace = _lineup(options), Tactic(options["tactic"]), Pace()
        if options["paced"]:
            self.stdout.write(_paced(lineup, options))
            return
        runs, seed, goal = options["runs"], options["seed"], None
        if options["fit"]:
            goal = Goal(WIN_RATES[Difficulty(options["fit"])], pace.exchanges(options["minutes"]), tactic)
            lineup = fit(lineup, goal, seed)

        battle, _ = start(lineup)
        sensible = simulate(battle, tactic, runs, f"forecast {seed}")
        scattered = simulate(battle, tactic, min(runs, MOST_SCATTERED_RUNS), f"scattered {seed}", gang_up=0)
        report = Report(battle, Forecast(sensible, scattered), pace)
        reached = (goal.chance_is_met(sensible) and goal.length_is_met(sensible)) if goal else None
        if options["json"]:
            self.stdout.write(json.dumps(_figures(report, lineup, reached)))
        else:
            self.stdout.write("\n".join(_lines(report, lineup, reached)))


def _paced(lineup: Lineup, options: dict[str, Any]) -> str:
    terms = Terms(Difficulty(options["fit"] or Difficulty.STANDARD), options["minutes"])
    paced = (fit_to_room if options["fit"] else plan_as_written)(lineup, terms, options["seed"])
    if options["json"]:
        return json.dumps({"rooms": msgspec.to_builtins(paced.plan.forecast), "foes": _foes(paced.lineup)})
    return "\n".join([*_foe_lines(paced.lineup), forecast_sentence(paced.plan)])


def _foes(lineup: Lineup) -> list[dict[str, object]]:
    return [
        {"name": g.foe.name, "count": g.count, "ratings": str(g.foe.ratings), "health": g.foe.full_health}
        for g in groups(lineup)
    ]


def _foe_lines(lineup: Lineup) -> list[str]:
    return [f"  {g.count} x {g.foe.name} {g.foe.ratings}, health {g.foe.full_health}" for g in groups(lineup)]


def _lineup(options: dict[str, Any]) -> Lineup:
    classes, foes = list(CharacterClass.objects.with_skills()), list(Foe.objects.with_skills())
    heroes = tuple(_entrant("--hero", text, classes) for text in options["hero"])
    counts = Counter(_entrant("--foe", text, foes) for text in options["foe"])
    wave = Wave(tuple(Group(foe, count) for foe, count in counts.items()))
    lineup = Lineup(heroes, (wave,), options["unlock"])
    if fault := lineup.fault():
        raise CommandError(fault)
    return lifted(lineup) if options["lift"] else lineup


def _entrant(flag: str, text: str, cards: Sequence[CharacterClass | Foe]) -> Entrant:
    name, colon, numbers = text.rpartition(":")
    card = _card(text, cards)
    if card:
        ratings = card.ratings
    else:
        is_name = not colon and "/" not in text and not text.strip().isdigit()
        if is_name or (colon and not (card := _card(name, cards))):
            known = ", ".join(sorted(card.name for card in cards if not card.retired))
            raise CommandError(f"{flag}: there is no “{name or text}”. The names are: {known}.")
        try:
            ratings = Ratings.parse(numbers)
        except ValueError as error:
            raise CommandError(f"{flag}: {error}") from error
    health = card.health if isinstance(card, Foe) else None
    if not (health or ratings.health):
        raise CommandError(f"{flag}: “{text}” is level 0, so it would have no health.")
    if card is None:
        return Entrant(flag.lstrip("-").title(), ratings)
    return Entrant(
        card.name, ratings, card.abilities, health, kind=card.rank if isinstance(card, Foe) else ""
    )


def _card(name: str, cards: Sequence[CharacterClass | Foe]) -> CharacterClass | Foe | None:
    wanted = name.strip().casefold()
    named = [card for card in cards if card.name.casefold() == wanted]
    found = named or [card for card in cards if wanted and card.key == wanted]
    return min(found, key=lambda card: (card.retired, card.pk), default=None)


def _figures(report: Report, lineup: Lineup, reached: bool | None) -> dict[str, object]:
    tally = report.forecast.sensible
    return {
        "win_rate": tally.win_rate,
        "win_rate_interval": [round(end, 4) for end in tally.interval],
        "scattered_win_rate": report.forecast.scattered.win_rate,
        "runs": tally.runs,
        "unfinished": tally.unfinished,
        "median_exchanges": tally.length(),
        "median_minutes": report.minutes,
        "seconds_per_exchange": report.pace.seconds,
        "heroes": [
            {"name": hero.name, "ratings": str(hero.ratings), "fall_rate": tally.falls[hero.id] / tally.runs}
            for hero in report.battle.side(True)
        ],
        "foes": _foes(lineup),
        "fit_reached": reached,
    }


def _lines(report: Report, lineup: Lineup, reached: bool | None) -> list[str]:
    lines = []
    if reached is not None:
        lines.append("Fitted foes:" if reached else "The fit could not get there. The nearest foes:")
        lines += _foe_lines(lineup)
    shortest, longest = report.usual_minutes
    lines += [
        f"The party wins {report.win}% (give or take {report.margin}) of {report.runs:,} battles, "
        f"or {report.scattered_win}% if it scatters its attacks.",
        f"About {report.minutes} minutes, and usually {shortest} to {longest}, "
        f"at an assumed {report.pace.seconds:.0f} seconds an exchange:",
        *(f"  {bar.start:>4} min {'#' * (bar.height * 2 // 5):<40} {bar.percent}%" for bar in report.bars),
        "Risk of falling:",
        *(f"  {risk.percent:>3}%  {risk.hero.name} {risk.hero.ratings}" for risk in report.risks),
        "Heroes mostly gang up on the weakest foe, put every action into one attack, and use a skill when it "
        "helps. Manual skills are left out.",
    ]
    if report.unfinished:
        lines.append(f"{report.unfinished}% ran past {MOST_EXCHANGES:,} exchanges, and count as not won.")
    return lines
