"""The first part of a turn: one try at a new Goblin."""

from goblin_wars.rules.cards import Card, Kind
from goblin_wars.rules.events import Event, LetGo, Recruited, Reshuffled, Tried, Turned
from goblin_wars.rules.state import DIE, Attempt, Phase, State
from tabletop.dice import Dice
from tabletop.engine import Choice, Move


def shortfall(card: Card, roll: int) -> int:
    """The tokens that this roll needs to recruit the card."""
    return max(0, card.to_beat + 1 - roll)


def opening_choices(state: State) -> list[Choice]:
    found = [Choice("turn")] if state.stack or state.discards else _row_choices(state)
    if any(state.cards[card].kind is Kind.SHAMAN for card in state.players[state.turn].hand):
        found += [Choice("steal", (seat,)) for seat in state.targets() if state.players[seat].hand]
    return [*found, Choice("skip")]


def pick_choices(state: State) -> list[Choice]:
    return [*_row_choices(state), Choice("skip")]


def _row_choices(state: State) -> list[Choice]:
    return [Choice("recruit", (card,)) for card in state.row]


def pay_choices(state: State) -> list[Choice]:
    attempt = _attempt(state)
    affordable = _price(state) <= state.players[attempt.seat].tokens
    return [Choice("pay"), Choice("let_go")] if affordable else [Choice("let_go")]


def turn_card(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    if not state.stack:
        state.stack, state.discards = state.discards, []
        dice.shuffle(state.stack)
        events.append(Reshuffled())
    card = state.stack.pop()
    events.append(Turned(state.turn, card))
    if state.cards[card].kind is Kind.CRAZY:
        state.attempt = Attempt(state.turn, card, None)
        pay(state, move, dice, events)
    else:
        state.row.append(card)
        state.phase = Phase.PICK


def recruit(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    state.row.remove(move.args[0])
    _roll_for(state, move.args[0], None, move, dice, events)


def steal(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    victim = move.args[0]
    hand = state.players[victim].hand
    card = hand[dice.pick(len(hand))]
    state.take_from_hand(victim, card)
    state.shaman_seen_with = state.turn
    _roll_for(state, card, victim, move, dice, events)


def skip(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    state.phase = Phase.ACT


def pay(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    attempt = _attempt(state)
    attempt.paid, attempt.joined = _price(state), True
    state.spend(attempt.seat, attempt.paid)
    state.take_into_hand(attempt.seat, attempt.card)
    if state.cards[attempt.card].kind is Kind.SHAMAN:
        state.shaman_seen_with = attempt.seat
    events.append(Recruited(attempt.seat, attempt.card, attempt.paid))
    state.phase = Phase.ACT


def let_go(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    attempt = _attempt(state)
    attempt.joined = False
    if attempt.victim is None:
        state.row.append(attempt.card)
    elif state.players[attempt.victim].out:
        state.discard(attempt.card)
    else:
        state.take_into_hand(attempt.victim, attempt.card)
    events.append(LetGo(attempt.seat, attempt.card, attempt.victim))
    state.phase = Phase.ACT


def _roll_for(
    state: State, card: int, victim: int | None, move: Move, dice: Dice, events: list[Event]
) -> None:
    roll = dice.roll(DIE, state.turn, "recruiting")
    state.attempt, state.phase = Attempt(state.turn, card, roll, victim), Phase.PAY
    events.append(Tried(state.turn, card, roll, victim))
    if not _price(state):
        pay(state, move, dice, events)


def _attempt(state: State) -> Attempt:
    assert state.attempt is not None
    return state.attempt


def _price(state: State) -> int:
    attempt = _attempt(state)
    return 0 if attempt.roll is None else shortfall(state.cards[attempt.card], attempt.roll)
