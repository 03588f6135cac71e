"""The deal, a turn's four actions, and the ways that a game ends."""

from collections.abc import Sequence

from goblin_rush.rules import events as happened
from goblin_rush.rules.cards import HAND_SIZE, TURN_LIMIT, Card, Effect, Role
from goblin_rush.rules.deck import deck_faults
from goblin_rush.rules.effects import RESOLVE, Resolution, aims, kinds
from goblin_rush.rules.events import Event
from goblin_rush.rules.state import Ending, Outcome, Side, State
from tabletop.dice import Dice
from tabletop.engine import Choice, IllegalMove, Move, check_move

# The kinds of move. PLACE and USE name a card, and USE then its aim. FIGHT is (card, owner, target).
DRAW, PLACE, USE, FIGHT, PASS = "draw", "place", "use", "fight", "pass"


def start(cards: Sequence[Card], dice: Dice) -> tuple[State, list[Event]]:
    if faults := deck_faults(cards):
        raise IllegalMove(" ".join(["The Goblin Rush deck cannot be played.", *faults]))
    deck = [index for index, card in enumerate(cards) for _ in range(card.copies)]
    first = next(card for card in deck if cards[card].role is Role.FIRST)
    deck.remove(first)
    dice.shuffle(deck)
    dealt = [first, *(deck.pop() for _ in range(2 * HAND_SIZE - 1))]
    dice.shuffle(dealt)
    sides = (Side(dealt[:HAND_SIZE]), Side(dealt[HAND_SIZE:]))
    seat = 0 if first in sides[0].hand else 1
    sides[seat].seen.append(first)
    return State(tuple(cards), deck, [], sides, seat), [happened.Began(seat)]


def decider(state: State) -> int | None:
    return None if state.outcome else state.seat


def choices(state: State) -> list[Choice]:
    if state.outcome:
        return []
    hand = kinds(state.sides[state.seat].hand)
    if state.turns == 0:
        return [Choice(PLACE, (card,)) for card in hand if state.cards[card].role is Role.FIRST]
    found = [Choice(DRAW)] if state.deck or state.discards else []
    targets = _open_to_attack(state) if hand else []
    any_power = state.lasting(state.seat, Effect.FIGHT_ANY)
    for index in hand:
        card = state.cards[index]
        found.append(Choice(PLACE, (index,)))
        if not card.is_leader:
            found += [Choice(USE, (index, *aim)) for aim in aims(state, card)]
            found += [
                Choice(FIGHT, (index, owner, target))
                for owner, target, power in targets
                if any_power or power <= card.power
            ]
    return found or [Choice(PASS)]


def _open_to_attack(state: State) -> list[tuple[int, int, int]]:
    return [
        (owner, target, power)
        for owner in (1 - state.seat, state.seat)
        if not state.lasting(owner, Effect.PROTECT)
        for target, power in dict(zip(state.sides[owner].field, state.powers(owner), strict=True)).items()
    ]


def apply(state: State, move: Move, dice: Dice) -> tuple[State, list[Event]]:
    check_move(choices(state), move)
    state = state.copy()
    return state, take_turn(state, move.kind, move.args, dice)


def take_turn(state: State, kind: str, args: tuple[int, ...], dice: Dice) -> list[Event]:
    """Plays a move that is known to be legal, changing the state in place."""
    now = Resolution(state, dice)
    now.mine.fresh.clear()
    if kind == DRAW:
        now.draw(1 + state.lasting(now.seat, Effect.EXTRA_DRAW))
    elif kind == PASS:
        now.events.append(happened.Passed(now.seat))
    else:
        now.mine.give_up(args[0])
        {PLACE: _place, USE: _use, FIGHT: _fight}[kind](now, *args)
    state.turns += 1
    state.passes = state.passes + 1 if kind == PASS else 0
    if not state.check_for_win():
        if state.passes == 2:
            state.end_on_totals(Ending.PASSES)
        elif state.turns >= TURN_LIMIT:
            state.end_on_totals(Ending.TURN_LIMIT)
    if state.outcome:
        now.events.append(happened.Ended(state.outcome))
    else:
        state.seat = 1 - state.seat
    return now.events


def _place(now: Resolution, *args: int) -> None:
    (card,) = args
    now.events.append(happened.Placed(now.seat, card))
    if now.state.cards[card].is_leader:
        now.dismiss_leader(now.seat)
        now.mine.leader = card
    else:
        now.mine.field.append(card)


def _use(now: Resolution, *args: int) -> None:
    card = now.state.cards[args[0]]
    now.events.append(happened.Used(now.seat, args[0]))
    RESOLVE[card.effect](now, card.amount, args[1:])
    now.state.discards.append(args[0])


def _fight(now: Resolution, *args: int) -> None:
    card, owner, target = args
    now.events.append(happened.Fought(now.seat, card, owner, target))
    now.state.sides[owner].field.remove(target)
    now.state.discards += (target, card)
    if spoils := now.state.lasting(now.seat, Effect.FIGHT_ANY):
        now.draw(spoils)


def resign(state: State, seat: int, dice: Dice) -> tuple[State, list[Event]]:
    state = _copy_to_end(state)
    state.outcome = Outcome(1 - seat, Ending.RESIGNED)
    return state, [happened.Ended(state.outcome)]


def call_time(state: State) -> tuple[State, list[Event]]:
    state = _copy_to_end(state)
    state.end_on_totals(Ending.TIME)
    assert state.outcome
    return state, [happened.Ended(state.outcome)]


def _copy_to_end(state: State) -> State:
    if state.outcome:
        raise IllegalMove("The game is already over.")
    return state.copy()


def winner(state: State) -> int | None:
    return state.outcome.winner if state.outcome else None
