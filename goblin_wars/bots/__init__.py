"""Programs that play Goblin Wars. Each is given its own seat's view and nothing else."""

from goblin_wars.bots.players import bot, passive
from tabletop.simulation import Player, random_player

PLAYERS: dict[str, Player] = {"bot": bot, "passive": passive, "random": random_player}
