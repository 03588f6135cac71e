"""Goblin Rush, as the tables know it."""

from goblin_rush.bots.lookahead import strong
from goblin_rush.bots.simple import easy
from goblin_rush.models import Deck
from goblin_rush.rules import ENGINE, turns
from goblin_rush.screen.board import present
from goblin_rush.screen.narration import narrate
from tabletop.games import Bot, CardGame

GOBLIN_RUSH = CardGame(
    slug="rush",
    title="Goblin Rush",
    blurb="Race your rival to 21 power. Will each goblin stand with you, pick a fight or play a dirty trick?",
    credit="A game by Matthew Baldwin, published by Team Custard Kraken. The cards and art are our own.",
    emblem="first",
    engine=ENGINE,
    seat_counts=range(2, 3),
    quick_seats=2,
    bots=[Bot("strong", "Strong bot", strong), Bot("easy", "Easy bot", easy)],
    start=lambda seats, options, dice: turns.start(Deck.current().as_cards(), dice),
    resign=turns.resign,
    call_time=turns.call_time,
    time_rule="The higher total wins, and equal totals draw.",
    winner=turns.winner,
    narrate=narrate,
    board_template="goblin_rush/_board.html",
    present=present,
    faces=lambda: Deck.current().faces(),
    stylesheets=["goblin_rush/board.css"],
)
