"""Setting a game up."""

from collections.abc import Sequence

from goblin_wars.rules.cards import LEADERS, Card, Kind, deck_faults
from goblin_wars.rules.events import Event, RolledToStart
from goblin_wars.rules.state import DIE, TOKENS, Options, Player, State
from tabletop.dice import Dice
from tabletop.engine import IllegalMove

FEWEST_SEATS = 2
MOST_SEATS = LEADERS
STARTING_GOBLINS = 3
STARTING_TOKENS = 2


def start(deck: Sequence[Card], seats: int, options: Options, dice: Dice) -> tuple[State, list[Event]]:
    if faults := deck_faults(deck):
        raise IllegalMove(" ".join(["The Goblin Wars deck cannot be dealt.", *faults]))
    if not FEWEST_SEATS <= seats <= MOST_SEATS:
        raise IllegalMove(f"Goblin Wars seats {FEWEST_SEATS} to {MOST_SEATS} players, not {seats}.")
    leaders = [number for number, card in enumerate(deck) if card.is_leader]
    if options.no_warlock:
        leaders = [number for number in leaders if deck[number].kind is not Kind.WARLOCK]
        if seats > len(leaders):
            raise IllegalMove(f"Without the Warlock there are Leaders for {len(leaders)} players at most.")
    stack = [number for number, card in enumerate(deck) if not card.is_leader]
    dice.shuffle(leaders)
    dice.shuffle(stack)
    players = [
        Player(leader, sorted(stack.pop() for _ in range(STARTING_GOBLINS)), STARTING_TOKENS)
        for leader in leaders[:seats]
    ]
    events: list[Event] = []
    starter = _roll_to_start(seats, dice, events)
    supply = TOKENS - STARTING_TOKENS * seats
    return State(tuple(deck), options, players, stack, [], [], supply, starter, starter), events


def _roll_to_start(seats: int, dice: Dice, events: list[Event]) -> int:
    rollers = list(range(seats))
    while len(rollers) > 1:
        rolls = {seat: dice.roll(DIE, seat, "who starts") for seat in rollers}
        rollers = [seat for seat, roll in rolls.items() if roll == max(rolls.values())]
        events.append(RolledToStart(tuple(rolls.items()), rollers[0] if len(rollers) == 1 else None))
    return rollers[0]
