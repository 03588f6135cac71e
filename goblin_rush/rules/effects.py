"""The discard effects: what each may be aimed at, and what it does."""

from collections.abc import Callable

from goblin_rush.rules import events as happened
from goblin_rush.rules.cards import Card, Effect
from goblin_rush.rules.events import Event
from goblin_rush.rules.state import SEATS, State
from tabletop.dice import Dice

Aim = tuple[int, ...]


def aims(state: State, card: Card) -> list[Aim]:
    """(owner, card) for a goblin in play, (mine, theirs) for a swap, (card,) for a discard, else ()."""
    me, rival, sides = state.seat, 1 - state.seat, state.sides
    found: list[Aim] = []
    match card.effect:
        case Effect.SEND_BACK:
            found = [(owner, target) for owner in (rival, me) for target in kinds(sides[owner].field)]
        case Effect.DESTROY:
            owners = [owner for owner in (rival, me) if not state.lasting(owner, Effect.PROTECT)]
            found = [(owner, target) for owner in owners for target in kinds(sides[owner].field)]
        case Effect.LURE:
            field = kinds(sides[rival].field)
            found = [(rival, target) for target in field if state.power(rival, target) <= card.amount]
        case Effect.SWAP:
            found = [
                (mine, theirs) for mine in kinds(sides[me].field) for theirs in kinds(sides[rival].field)
            ]
        case Effect.RECOVER:
            found = [(target,) for target in kinds(state.discards)]
        case Effect.DEPOSE:
            found = [(owner, leader) for owner in (rival, me) if (leader := sides[owner].leader) is not None]
    # With nothing to aim at, the card may still be discarded: an effect does as much as it can.
    return found or [()]


def kinds(cards: list[int]) -> list[int]:
    return sorted(set(cards))


class Resolution:
    """One move being worked out on a state, which it changes."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state, self.dice = state, dice
        self.seat = state.seat
        self.mine, self.theirs = state.sides[state.seat], state.sides[1 - state.seat]
        self.events: list[Event] = []

    def top_card(self) -> int | None:
        state = self.state
        if not state.deck and state.discards:
            state.deck, state.discards = state.discards, []
            self.dice.shuffle(state.deck)
            self.events.append(happened.Reshuffled(len(state.deck)))
        return state.deck.pop() if state.deck else None

    def draw(self, count: int) -> None:
        drawn = 0
        while drawn < count and (card := self.top_card()) is not None:
            self.mine.take_in(card, seen=False)
            drawn += 1
        self.events.append(happened.Drew(self.seat, drawn))

    def blind_pick(self) -> int:
        card = self.theirs.hand[self.dice.pick(len(self.theirs.hand))]
        self.theirs.give_up(card)
        return card

    def destroy(self, owner: int, cards: list[int]) -> None:
        if not cards or self.state.lasting(owner, Effect.PROTECT):
            return
        for card in cards:
            self.state.sides[owner].field.remove(card)
        self.state.discards += cards
        self.events.append(happened.Destroyed(owner, tuple(cards)))

    def dismiss_leader(self, owner: int) -> None:
        side = self.state.sides[owner]
        if side.leader is not None:
            self.events.append(happened.LeaderLeft(owner, side.leader))
            self.state.discards.append(side.leader)
            side.leader = None


def _draw(now: Resolution, amount: int, aim: Aim) -> None:
    now.draw(amount)


def _peek(now: Resolution, amount: int, aim: Aim) -> None:
    now.theirs.seen = now.theirs.hand[:]
    now.events.append(happened.Peeked(now.seat))
    now.draw(amount)


def _steal(now: Resolution, amount: int, aim: Aim) -> None:
    count = min(amount, len(now.theirs.hand))
    for _ in range(count):
        now.mine.take_in(now.blind_pick(), seen=True)
    now.events.append(happened.Stole(now.seat, count))


def _force_discard(now: Resolution, amount: int, aim: Aim) -> None:
    for _ in range(min(amount, len(now.theirs.hand))):
        card = now.blind_pick()
        now.state.discards.append(card)
        now.events.append(happened.Dropped(1 - now.seat, card))


def _trade_hands(now: Resolution, amount: int, aim: Aim) -> None:
    now.mine.hand, now.theirs.hand = now.theirs.hand, now.mine.hand
    for side in now.state.sides:
        side.seen, side.fresh = side.hand[:], side.hand[:]
    now.events.append(happened.TradedHands(now.seat))


def _recover(now: Resolution, amount: int, aim: Aim) -> None:
    for card in aim:
        now.state.discards.remove(card)
        now.mine.take_in(card, seen=True)
        now.events.append(happened.Recovered(now.seat, card))


def _muster(now: Resolution, amount: int, aim: Aim) -> None:
    for _ in range(amount):
        card = now.top_card()
        if card is None:
            return
        now.events.append(happened.Mustered(now.seat, card))
        if now.state.cards[card].is_leader:
            now.mine.take_in(card, seen=True)
        else:
            now.mine.field.append(card)
        if now.state.check_for_win():
            return


def _send_back(now: Resolution, amount: int, aim: Aim) -> None:
    if aim:
        owner, card = aim
        now.state.sides[owner].field.remove(card)
        now.state.sides[owner].take_in(card, seen=True)
        now.events.append(happened.SentBack(owner, card))


def _swap(now: Resolution, amount: int, aim: Aim) -> None:
    if aim:
        given, taken = aim
        now.mine.field[now.mine.field.index(given)] = taken
        now.theirs.field[now.theirs.field.index(taken)] = given
        now.events.append(happened.Swapped(now.seat, given, taken))


def _lure(now: Resolution, amount: int, aim: Aim) -> None:
    if aim:
        now.theirs.field.remove(aim[1])
        now.mine.field.append(aim[1])
        now.events.append(happened.Lured(now.seat, aim[1]))


def _destroy(now: Resolution, amount: int, aim: Aim) -> None:
    if aim:
        now.destroy(aim[0], [aim[1]])


def _volley(now: Resolution, amount: int, aim: Aim) -> None:
    rival = 1 - now.seat
    now.destroy(rival, [card for card in now.theirs.field if now.state.power(rival, card) <= amount])


def _clear(now: Resolution, amount: int, aim: Aim) -> None:
    for owner in SEATS:
        now.destroy(owner, now.state.sides[owner].field[:])


def _depose(now: Resolution, amount: int, aim: Aim) -> None:
    if aim:
        now.dismiss_leader(aim[0])
    if not now.state.check_for_win():
        now.draw(amount)


RESOLVE: dict[Effect, Callable[[Resolution, int, Aim], None]] = {
    Effect.DRAW: _draw,
    Effect.PEEK: _peek,
    Effect.STEAL: _steal,
    Effect.FORCE_DISCARD: _force_discard,
    Effect.TRADE_HANDS: _trade_hands,
    Effect.RECOVER: _recover,
    Effect.MUSTER: _muster,
    Effect.SEND_BACK: _send_back,
    Effect.SWAP: _swap,
    Effect.LURE: _lure,
    Effect.DESTROY: _destroy,
    Effect.VOLLEY: _volley,
    Effect.CLEAR: _clear,
    Effect.DEPOSE: _depose,
}
