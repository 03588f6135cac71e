from collections.abc import Callable
from typing import Any

from django.core.management.base import CommandParser

from goblin_wars.bots import PLAYERS, outcome
from goblin_wars.game import GOBLIN_WARS
from goblin_wars.models import Deck
from goblin_wars.rules import ENGINE, deal
from goblin_wars.rules.state import Options, State
from tabletop.dice import Dice
from tabletop.simulate_command import SimulateCommand
from tabletop.simulation import Outcome


class Command(SimulateCommand):
    help = "Play Goblin Wars between programs, with the deck in use, and count the wins."
    engine = ENGINE
    players = PLAYERS
    seat_counts = GOBLIN_WARS.seat_counts
    default_seats = "bot,random,random,random"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        for option in GOBLIN_WARS.options:
            parser.add_argument(f"--{option.key.replace('_', '-')}", action="store_true", help=option.help)

    def dealer(self, seats: int, options: dict[str, Any]) -> Callable[[Dice], State]:
        cards = Deck.current().as_cards()
        chosen = Options(**{option.key: options[option.key] for option in GOBLIN_WARS.options})
        return lambda dice: deal.start(cards, seats, chosen, dice)[0]

    def outcome(self, state: State) -> Outcome:
        return outcome(state)
