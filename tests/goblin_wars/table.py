"""A table laid out by hand, so that a test can read like the rulebook."""

from goblin_wars.rules import ENGINE, stopping
from goblin_wars.rules.cards import Card, Kind
from goblin_wars.rules.state import Options, Player, State
from tabletop.dice import GivenDice
from tabletop.engine import Move
from tests.goblin_wars.specimen import check

ANN, BEN, CAT = 0, 1, 2

# A plain Goblin is named by its value and a letter: "3a". Every Leader has the value 3.
DECK = (
    Card("warrior", "warrior", 3, Kind.WARRIOR),
    Card("warlock", "warlock", 3, Kind.WARLOCK),
    *(Card(name, name, 3, Kind.LEADER) for name in ("king", "baron", "captain", "general")),
    Card("crazy", "crazy", 3, Kind.CRAZY),
    Card("shaman", "shaman", 2, Kind.SHAMAN),
    *(
        Card(f"{value}S{shot}", "archer", value, missile=shot)
        for value, shot in ((1, 2), (1, 4), (2, 3), (4, 2))
    ),
    *(Card(f"{value}{letter}", "scout", value) for letter in "abcdef" for value in range(1, 6)),
)
NUMBERS = {card.name: number for number, card in enumerate(DECK)}


def numbers(names):
    return [NUMBERS[name] for name in names.split()]


def names(cards):
    return " ".join(sorted(DECK[card].name for card in cards))


class Table:
    """Each warlord is "leader goblin goblin…". It is Ann's turn. Other Goblins are in the stack."""

    def __init__(self, *warlords, tokens=(), top="", row="", rest="stack", **options):
        tokens = tokens or [0] * len(warlords)
        players = [
            Player(numbers(cards)[0], sorted(numbers(cards)[1:]), held)
            for cards, held in zip(warlords, tokens, strict=True)
        ]
        placed = numbers(" ".join([*warlords, top, row]))
        piles = {"stack": [], "discards": [], "row": []}
        piles[rest] = [number for number in range(6, len(DECK)) if number not in placed]
        self.state = State(
            cards=DECK,
            options=Options(**options),
            players=players,
            stack=piles["stack"] + numbers(top)[::-1],
            row=numbers(row) + piles["row"],
            discards=piles["discards"],
            supply=30 - sum(tokens),
            starter=ANN,
            turn=ANN,
        )
        self.events = []

    def play(self, kind, *args, cards="", rolls=(), picks=()):
        """Makes a move, which must use exactly these rolls. An argument may be a card's name."""
        dice = GivenDice(rolls, picks)
        move = Move(kind, tuple(NUMBERS.get(arg, arg) for arg in args), tuple(numbers(cards)))
        self._take(ENGINE.apply(self.state, move, dice))
        assert not dice.left
        return self

    def act(self, *args, **kwargs):
        """Skips recruiting, then takes the turn's action."""
        return self.play("skip").play(*args, **kwargs)

    def resign(self, seat):
        return self._take(stopping.resign(self.state, seat, GivenDice()))

    def call_time(self):
        return self._take(stopping.call_time(self.state))

    def _take(self, result):
        self.state, self.events = result
        check(self.state)
        return self

    def hand(self, seat):
        return names(ENGINE.view(self.state, seat).hand)

    def choice(self, key):
        return next(choice for choice in ENGINE.choices(self.state) if choice.key == key)

    @property
    def keys(self):
        return [choice.key for choice in ENGINE.choices(self.state)]

    @property
    def decider(self):
        return ENGINE.decider(self.state)

    @property
    def tokens(self):
        return [player.tokens for player in self.state.players]

    @property
    def standing(self):
        return self.state.standing()

    @property
    def row(self):
        return names(self.state.row)

    @property
    def discards(self):
        return names(self.state.discards)
