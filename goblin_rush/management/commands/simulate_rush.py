from collections.abc import Callable
from typing import Any

from goblin_rush.bots.lookahead import strong
from goblin_rush.bots.simple import easy, greedy
from goblin_rush.models import Deck
from goblin_rush.rules import ENGINE, turns
from goblin_rush.rules.state import Ending, State
from tabletop.dice import Dice
from tabletop.simulate_command import SimulateCommand
from tabletop.simulation import Outcome, random_player


class Command(SimulateCommand):
    help = "Play Goblin Rush between programs, with the deck in use, and count the wins."
    engine = ENGINE
    players = {"bot": strong, "easy": easy, "random": random_player, "greedy": greedy}
    seat_counts = range(2, 3)
    default_seats = "bot,random"

    def dealer(self, seats: int, options: dict[str, Any]) -> Callable[[Dice], State]:
        cards = Deck.current().as_cards()
        return lambda dice: turns.start(cards, dice)[0]

    def outcome(self, state: State) -> Outcome:
        assert state.outcome
        return Outcome(state.outcome.winner, state.turns, state.outcome.ending is Ending.TURN_LIMIT)
