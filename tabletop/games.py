"""What a card game supplies to the tables. Each game registers itself when its app is ready."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from tabletop.card_faces import Face
from tabletop.dice import Dice
from tabletop.emblems import emblem_url
from tabletop.engine import Choice, Engine, Event, State, View
from tabletop.simulation import Player


@dataclass(frozen=True)
class Option:
    """A house rule that the host may switch on before the deal."""

    key: str
    label: str
    help: str = ""
    # With the option on, no more than this many may play.
    most_seats: int | None = None


@dataclass(frozen=True)
class Bot:
    key: str
    label: str
    # A module-level function in plain Python, as it runs in another process.
    decide: Player


@dataclass(frozen=True)
class Scene(Generic[Event, View]):
    """All that one screen may know. A game draws its board from this and nothing else."""

    view: View
    # None for someone who only watches.
    seat: int | None
    names: Sequence[str]
    # Empty unless the decision is this seat's.
    choices: Sequence[Choice]
    # The events of each of the last few steps, oldest first.
    recent: Sequence[Sequence[Event]]
    # Put it in the id of whatever must start afresh after each move, such as ticks and dialogs.
    step: int


@dataclass(frozen=True)
class CardGame(Generic[State, Event, View]):
    # Stored with each table and used in addresses. Its rules are the help page `goblin-<slug>`.
    slug: str
    title: str
    blurb: str
    credit: str
    emblem: str
    engine: Engine[State, Event, View]
    seat_counts: range
    # How many sit at a table that is played against bots at once.
    quick_seats: int
    # The first is the one that stands in for an absent player.
    bots: Sequence[Bot]
    # (seats, options, dice). It reads the deck in use, and raises IllegalMove if it cannot be played.
    start: Callable[[int, frozenset[str], Dice], tuple[State, list[Event]]]
    # Any seat still in the game may resign at any moment.
    resign: Callable[[State, int, Dice], tuple[State, list[Event]]]
    call_time: Callable[[State], tuple[State, list[Event]]]
    # How calling time picks the winner, as a sentence.
    time_rule: str
    # Of a finished game. None is a draw.
    winner: Callable[[State], int | None]
    # (one step's events, the viewer's view now, the seats' names) gives that step's lines of the log.
    narrate: Callable[[Sequence[Event], View, Sequence[str]], list[str]]
    # The board's template gets `scene` and whatever `present` returns. It is drawn inside the move form:
    # a button is name="choice" value="{{ choice.key }}", and a tick is name="picked".
    # The banner reads three more keys: `prompt` says what the decider can do, `heading` replaces
    # "Your turn", and `ending` says why the game ended.
    board_template: str
    present: Callable[[Scene[Event, View]], dict[str, Any]]
    # The deck in use for printing, with every copy.
    faces: Callable[[], list[Face]]
    is_out: Callable[[State, int], bool] = lambda state, seat: False
    options: Sequence[Option] = ()
    # Static paths.
    stylesheets: Sequence[str] = ()
    scripts: Sequence[str] = ()
    # How many booty tokens are printed with the deck.
    tokens: int = 0

    @property
    def help_page(self) -> str:
        return f"goblin-{self.slug}"

    @property
    def art_url(self) -> str:
        return emblem_url(self.emblem)

    @property
    def token_numbers(self) -> range:
        return range(self.tokens)

    def bot(self, key: str) -> Bot:
        return next((bot for bot in self.bots if bot.key == key), self.bots[0])

    def most_seats(self, options: Sequence[str]) -> int:
        limits = [option.most_seats for option in self.options if option.key in options and option.most_seats]
        return min([self.seat_counts[-1], *limits])


GAMES: dict[str, CardGame[Any, Any, Any]] = {}


def register(game: CardGame[Any, Any, Any]) -> None:
    GAMES[game.slug] = game
