"""The whole truth of a game, and the sums that follow from it."""

from enum import StrEnum

import msgspec

from goblin_rush.rules.cards import TARGET, Card, Effect

SEATS = (0, 1)


class Ending(StrEnum):
    TARGET = "target"
    TURN_LIMIT = "turn_limit"
    PASSES = "passes"
    TIME = "time"
    RESIGNED = "resigned"


class Outcome(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    winner: int | None
    ending: Ending


class Side(msgspec.Struct, forbid_unknown_fields=True):
    hand: list[int] = []
    field: list[int] = []
    leader: int | None = None
    # The cards in this hand that the rival has seen go in, or has peeked at.
    seen: list[int] = []
    # The cards that have come into this hand since its player last began a move.
    fresh: list[int] = []

    def copy(self) -> "Side":
        return Side(self.hand[:], self.field[:], self.leader, self.seen[:], self.fresh[:])

    def take_in(self, card: int, *, seen: bool) -> None:
        self.hand.append(card)
        self.fresh.append(card)
        if seen:
            self.seen.append(card)

    def give_up(self, card: int) -> None:
        self.hand.remove(card)
        if card in self.seen:
            self.seen.remove(card)
        if card in self.fresh:
            self.fresh.remove(card)


class State(msgspec.Struct, forbid_unknown_fields=True):
    cards: tuple[Card, ...]
    # The top of the deck is the end of the list.
    deck: list[int]
    discards: list[int]
    sides: tuple[Side, Side]
    seat: int
    turns: int = 0
    passes: int = 0
    outcome: Outcome | None = None

    def copy(self) -> "State":
        sides = (self.sides[0].copy(), self.sides[1].copy())
        return State(
            self.cards,
            self.deck[:],
            self.discards[:],
            sides,
            self.seat,
            self.turns,
            self.passes,
            self.outcome,
        )

    def lasting(self, seat: int, effect: Effect) -> int:
        """How much of this effect the seat's Leader gives: its amount, 1 if it takes none, or else 0."""
        leader = self.sides[seat].leader
        if leader is None or self.cards[leader].effect is not effect:
            return 0
        return self.cards[leader].amount or 1

    def bonus(self, seat: int) -> int:
        return self.lasting(seat, Effect.STRENGTHEN) - self.lasting(1 - seat, Effect.WEAKEN)

    def power(self, seat: int, card: int) -> int:
        """What an Infantry is worth on this seat's side of the battlefield."""
        return max(0, self.cards[card].power + self.bonus(seat))

    def powers(self, seat: int) -> list[int]:
        cards, bonus = self.cards, self.bonus(seat)
        if not bonus:
            return [cards[card].power for card in self.sides[seat].field]
        return [max(0, cards[card].power + bonus) for card in self.sides[seat].field]

    def total(self, seat: int) -> int:
        return sum(self.powers(seat))

    def target(self, seat: int) -> int:
        return TARGET - self.lasting(seat, Effect.LOWER_TARGET) + self.lasting(1 - seat, Effect.RAISE_TARGET)

    def shortfall(self, seat: int) -> int:
        return self.target(seat) - self.total(seat)

    def check_for_win(self) -> bool:
        """Ends the game if either side has reached its target. The player whose turn it is comes first."""
        for seat in (self.seat, 1 - self.seat):
            if self.outcome is None and self.shortfall(seat) <= 0:
                self.outcome = Outcome(seat, Ending.TARGET)
        return self.outcome is not None

    def end_on_totals(self, ending: Ending) -> None:
        lead = self.total(0) - self.total(1)
        self.outcome = Outcome(None if lead == 0 else int(lead < 0), ending)
