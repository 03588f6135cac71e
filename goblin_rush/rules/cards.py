"""What a card is: a role, a power and one effect from a closed list, from which its text is written."""

from enum import StrEnum

import msgspec

TARGET = 21
HAND_SIZE = 4
TURN_LIMIT = 200


class Role(StrEnum):
    FIRST = "first"
    INFANTRY = "infantry"
    LEADER = "leader"


class Effect(StrEnum):
    # What an Infantry does when it is discarded from the hand.
    DRAW = "draw"
    PEEK = "peek"
    STEAL = "steal"
    FORCE_DISCARD = "force_discard"
    TRADE_HANDS = "trade_hands"
    RECOVER = "recover"
    MUSTER = "muster"
    SEND_BACK = "send_back"
    SWAP = "swap"
    LURE = "lure"
    DESTROY = "destroy"
    VOLLEY = "volley"
    CLEAR = "clear"
    DEPOSE = "depose"
    # What a Leader does for as long as it is in play.
    LOWER_TARGET = "lower_target"
    RAISE_TARGET = "raise_target"
    STRENGTHEN = "strengthen"
    WEAKEN = "weaken"
    EXTRA_DRAW = "extra_draw"
    FIGHT_ANY = "fight_any"
    PROTECT = "protect"


# {n} is the card's amount, and {cards} is that amount counted in cards.
INFANTRY_TEXTS = {
    Effect.DRAW: "Draw {cards}.",
    Effect.PEEK: "See your rival's hand, then draw {cards}.",
    Effect.STEAL: "Steal {cards} at random from your rival.",
    Effect.FORCE_DISCARD: "Your rival discards {cards} at random.",
    Effect.TRADE_HANDS: "Trade hands with your rival.",
    Effect.RECOVER: "Take any one card from the discards.",
    Effect.MUSTER: "Turn up {cards}. Place the Infantry, keep the rest.",
    Effect.SEND_BACK: "Send any Infantry back to its player's hand.",
    Effect.SWAP: "Swap one of your Infantry for a rival one.",
    Effect.LURE: "A rival Infantry of power {n} or less joins you.",
    Effect.DESTROY: "Destroy any one Infantry.",
    Effect.VOLLEY: "Destroy all rival Infantry of power {n} or less.",
    Effect.CLEAR: "Destroy all Infantry on both sides.",
    Effect.DEPOSE: "Discard a Leader in play, then draw {cards}.",
}
LEADER_TEXTS = {
    Effect.LOWER_TARGET: "You need {n} less power to win.",
    Effect.RAISE_TARGET: "Your rival needs {n} more power to win.",
    Effect.STRENGTHEN: "Your Infantry in play have {n} more power.",
    Effect.WEAKEN: "Rival Infantry in play have {n} less power.",
    Effect.EXTRA_DRAW: "When you take a turn to draw, take {cards} more.",
    Effect.FIGHT_ANY: "You may fight any power, and draw {cards} when you do.",
    Effect.PROTECT: "Your Infantry cannot be fought or destroyed.",
}
TEXTS = INFANTRY_TEXTS | LEADER_TEXTS


def takes_amount(effect: Effect) -> bool:
    return "{" in TEXTS[effect]


class Card(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One kind of goblin. A game names a card by its kind's place in the deck list, so copies are alike."""

    name: str
    role: Role
    effect: Effect
    power: int = 0
    amount: int = 0
    copies: int = 1
    emblem: str = ""

    @property
    def is_leader(self) -> bool:
        return self.role is Role.LEADER

    @property
    def text(self) -> str:
        cards = "a card" if self.amount == 1 else f"{self.amount} cards"
        return TEXTS[self.effect].format(n=self.amount, cards=cards)
