"""Rules of thumb: what each move is worth at a glance, counted in points of power."""

from goblin_rush.rules.cards import Card, Effect
from goblin_rush.rules.state import State
from goblin_rush.rules.turns import DRAW, FIGHT, PLACE, USE
from tabletop.engine import Choice

WIN = 1000.0
# A card in hand saves the turn that it takes to draw one, and a turn is worth about two points.
CARD = 2.0
AVERAGE_POWER = 3.0


class Judgement:
    """The position as the player to move sees it. Reads no hidden card, only how many there are."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.me, self.rival = state.seat, 1 - state.seat
        self.mine, self.theirs = state.sides[self.me], state.sides[self.rival]
        self.my_powers, self.their_powers = state.powers(self.me), state.powers(self.rival)
        self.my_bonus, self.their_bonus = state.bonus(self.me), state.bonus(self.rival)
        self.my_need = state.target(self.me) - sum(self.my_powers)
        self.their_need = state.target(self.rival) - sum(self.their_powers)
        # Setting the rival back matters more, the nearer they are to winning first.
        self.alarm = 0.8
        if self.their_need <= self.my_need:
            self.alarm = 1.1
        if self.their_need <= 5:
            self.alarm = 1.8 if self.theirs.hand else 1.3

    def worth(self, choice: Choice) -> float:
        kind, args, state = choice.kind, choice.args, self.state
        if kind == DRAW:
            return self.cards(1 + state.lasting(self.me, Effect.EXTRA_DRAW)) + 0.5
        if kind == FIGHT:
            # The fighter's own power is thrown away, so the weakest that will do is best.
            spoils = self.cards(state.lasting(self.me, Effect.FIGHT_ANY))
            return self.loss(args[1], args[2]) + spoils - 0.2 * state.cards[args[0]].power
        if kind == PLACE:
            card = state.cards[args[0]]
            return self.leader(args[0]) if card.is_leader else self.gain(max(0, card.power + self.my_bonus))
        if kind == USE:
            card = state.cards[args[0]]
            return self.effect(card, args[1:]) - 0.2 * card.power
        return 0.0

    def gain(self, power: int) -> float:
        return WIN if power >= self.my_need else power

    def cards(self, count: float) -> float:
        return count * (CARD if len(self.mine.hand) < 4 else CARD / 2)

    def loss(self, owner: int, card: int) -> float:
        """What it is worth that this Infantry leaves the battlefield."""
        power = self.state.cards[card].power
        if owner == self.me:
            return -max(0, power + self.my_bonus) - 1
        return max(0, power + self.their_bonus) * self.alarm

    def effect(self, card: Card, aim: tuple[int, ...]) -> float:
        effect, amount, held = card.effect, card.amount, len(self.theirs.hand)
        if effect is Effect.DRAW or effect is Effect.PEEK:
            return self.cards(amount)
        if effect is Effect.STEAL:
            return min(amount, held) * CARD * (1 + self.alarm)
        if effect is Effect.FORCE_DISCARD:
            return min(amount, held) * CARD * self.alarm * 1.3
        if effect is Effect.TRADE_HANDS:
            return (held - len(self.mine.hand) + 1) * CARD * (1 + self.alarm)
        if effect is Effect.MUSTER:
            return amount * (AVERAGE_POWER + self.my_bonus)
        if effect is Effect.VOLLEY:
            return sum(power for power in self.exposed(self.rival) if power <= amount) * self.alarm
        if effect is Effect.CLEAR:
            return sum(self.exposed(self.rival)) * min(self.alarm, 1.3) - sum(self.exposed(self.me))
        if effect is Effect.DEPOSE:
            return self.cards(amount) + (self.change_of_leader(aim[0], None) if aim else 0)
        return self.aimed(effect, aim) if aim else 0.0

    def exposed(self, seat: int) -> list[int]:
        """The powers of the seat's Infantry that an effect could destroy."""
        if self.state.lasting(seat, Effect.PROTECT):
            return []
        return self.my_powers if seat == self.me else self.their_powers

    def aimed(self, effect: Effect, aim: tuple[int, ...]) -> float:
        state = self.state
        if effect is Effect.RECOVER:
            return max(AVERAGE_POWER, state.cards[aim[0]].power) * 0.6
        if effect is Effect.SWAP:
            given, taken = aim
            theirs = state.power(self.rival, given) - state.power(self.rival, taken)
            mine = self.gain(state.power(self.me, taken) - state.power(self.me, given))
            return -WIN if theirs >= self.their_need and mine < WIN else mine - theirs * self.alarm
        if effect is Effect.LURE:
            return self.loss(*aim) + self.gain(state.power(self.me, aim[1]))
        if effect is Effect.SEND_BACK:
            return self.loss(*aim) + (CARD if aim[0] == self.me else -CARD)
        return self.loss(*aim)

    def leader(self, card: int) -> float:
        old = self.mine.leader
        return self.change_of_leader(self.me, card) + self.promise(card) - self.promise(old)

    def promise(self, leader: int | None) -> float:
        """What a Leader may bring in turns to come, beyond what it does to the race at once."""
        if leader is None:
            return 0.0
        to_come = min(self.my_need, self.their_need) / AVERAGE_POWER
        card = self.state.cards[leader]
        if card.effect in (Effect.LOWER_TARGET, Effect.RAISE_TARGET):
            return 0.0
        return 1.5 + to_come * 0.5 * (card.amount or 1)

    def change_of_leader(self, owner: int, leader: int | None) -> float:
        side = self.state.sides[owner]
        old, side.leader = side.leader, leader
        my_need, their_need = self.state.shortfall(self.me), self.state.shortfall(self.rival)
        side.leader = old
        if my_need <= 0:
            return WIN
        if their_need <= 0:
            return -WIN
        swing = self.my_need - my_need + (their_need - self.their_need) * self.alarm
        return swing + (self.promise(old) if owner == self.rival else 0)
