"""Goblin Wars, as the tables know it."""

from goblin_wars.bots.players import bot
from goblin_wars.models import Deck
from goblin_wars.rules import ENGINE, deal, stopping
from goblin_wars.rules.events import Event
from goblin_wars.rules.state import TOKENS, Options, State
from goblin_wars.screen.board import present
from goblin_wars.screen.narration import narrate
from tabletop.dice import Dice
from tabletop.games import Bot, CardGame, Option


def _start(seats: int, options: frozenset[str], dice: Dice) -> tuple[State, list[Event]]:
    return deal.start(Deck.current().as_cards(), seats, Options(**dict.fromkeys(options, True)), dice)


GOBLIN_WARS = CardGame(
    slug="wars",
    title="Goblin Wars",
    blurb="Recruit a war band, pick your fights and hoard your booty. The last Leader standing wins.",
    credit="A game by Edmund Proctor. The starter deck and art are our own.",
    emblem="warrior",
    engine=ENGINE,
    seat_counts=range(deal.FEWEST_SEATS, deal.MOST_SEATS + 1),
    quick_seats=4,
    bots=[Bot("bot", "Bot", bot)],
    start=_start,
    resign=stopping.resign,
    call_time=stopping.call_time,
    time_rule="Most Goblins wins, then most tokens.",
    winner=lambda state: state.winner,
    narrate=narrate,
    board_template="goblin_wars/_board.html",
    present=present,
    faces=lambda: Deck.current().faces(),
    tokens=TOKENS,
    is_out=lambda state, seat: state.players[seat].out,
    options=[
        Option("regenerate_once", "Regeneration once a game", "The Warlock brings back only one Goblin."),
        Option("no_warlock", "No Warlock", "He stays in the box, so five can play.", deal.MOST_SEATS - 1),
        Option(
            "first_turn_truce",
            "First-turn truce",
            "Nobody can be attacked, challenged or robbed before their first turn.",
        ),
    ],
    stylesheets=["goblin_wars/board.css"],
    scripts=["goblin_wars/board.js"],
)
