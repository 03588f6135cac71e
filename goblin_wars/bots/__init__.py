"""Programs that play Goblin Wars. Each is given its own seat's view and nothing else."""

from goblin_wars.bots.players import bot, passive
from goblin_wars.rules.state import Ending, State
from tabletop.simulation import Outcome, Player, random_player

PLAYERS: dict[str, Player] = {"bot": bot, "passive": passive, "random": random_player}


def outcome(state: State) -> Outcome:
    return Outcome(state.winner, state.turns, state.ending is Ending.ROUND_LIMIT)
