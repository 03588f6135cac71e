"""What `simulate_wars` and `simulate_rush` share: their flags, their progress and their output."""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from tabletop.dice import Dice
from tabletop.engine import Engine, IllegalMove
from tabletop.simulation import Outcome, Player, Summary, play_games, summarise

MOST_GAMES = 1_000_000
SECONDS_BETWEEN_REPORTS = 2.0


class SimulateCommand(BaseCommand):
    engine: Engine[Any, Any, Any]
    players: Mapping[str, Player]
    seat_counts: range
    default_seats: str

    def dealer(self, seats: int, options: dict[str, Any]) -> Callable[[Dice], Any]:
        """What deals each game its first state. It raises IllegalMove if the game cannot start."""
        raise NotImplementedError

    def outcome(self, state: Any) -> Outcome:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--seats",
            default=self.default_seats,
            help=f"Who plays, with commas between: {', '.join(self.players)}. Default: %(default)s.",
        )
        parser.add_argument("--games", type=int, default=1000, help="How many. Default: %(default)s.")
        parser.add_argument(
            "--seed", type=int, default=1, help="The same seed gives the same result. Default: %(default)s."
        )
        parser.add_argument("--json", action="store_true", help="Print the result as one line of JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        names, games = self._read_seats(options["seats"]), options["games"]
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games must be from 1 to {MOST_GAMES:,}, not {games}.")
        players = [self.players[name] for name in names]
        try:
            finals = play_games(
                self.engine, self.dealer(len(names), options), players, games, options["seed"]
            )
            summary = summarise(self._report_progress(map(self.outcome, finals), games), len(names))
        except IllegalMove as refusal:
            raise CommandError(str(refusal)) from refusal
        self.stdout.write(
            json.dumps(msgspec.to_builtins(summary)) if options["json"] else _table(summary, names)
        )

    def _read_seats(self, text: str) -> list[str]:
        names = [name.strip().lower() for name in text.split(",")]
        for name in names:
            if name not in self.players:
                raise CommandError(f"--seats has {name!r}. Each seat is one of: {', '.join(self.players)}.")
        if len(names) not in self.seat_counts:
            least, most = self.seat_counts[0], self.seat_counts[-1]
            wanted = f"exactly {most}" if least == most else f"{least} to {most}"
            raise CommandError(f"--seats needs {wanted} players, and has {len(names)}.")
        return names

    def _report_progress(self, outcomes: Iterable[Outcome], games: int) -> Iterator[Outcome]:
        reported = time.monotonic()
        for played, outcome in enumerate(outcomes, 1):
            if time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
                # `str` keeps the line out of the red that Django gives to errors.
                self.stderr.write(f"Played {played:,} of {games:,} games", style_func=str)
                reported = time.monotonic()
            yield outcome


def _table(summary: Summary, names: list[str]) -> str:
    seats = enumerate(zip(names, summary.wins, strict=True), 1)
    rows = [(f"Seat {number} ({name}) won", wins) for number, (name, wins) in seats]
    rows += [("Draws", summary.draws), ("Reached the limit", summary.hit_limit)]
    lines = [f"{label:<24}{count:>9,}{count / summary.games:>8.1%}" for label, count in rows]
    return "\n".join(
        [f"{'Games':<24}{summary.games:>9,}", *lines, f"{'Median turns':<24}{summary.median_turns:>9g}"]
    )
