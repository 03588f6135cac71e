"""Everything about a game in play. A card is named by its place in `State.cards`."""

from copy import copy
from enum import StrEnum

import msgspec

from goblin_wars.rules.cards import Card, Kind

TOKENS = 30
ROUND_LIMIT = 50
DIE = 6


class Phase(StrEnum):
    """The question that the game is waiting on."""

    RECRUIT = "recruit"
    PICK = "pick"
    PAY = "pay"
    ACT = "act"
    LOSSES = "losses"
    REGENERATE = "regenerate"
    ANSWER = "answer"
    STAKE = "stake"
    SACRIFICE = "sacrifice"
    OVER = "over"


class Attack(StrEnum):
    COMBAT = "combat"
    MISSILE = "missile"
    ZAP = "zap"


class Ending(StrEnum):
    LAST_LEADER = "last_leader"
    ROUND_LIMIT = "round_limit"
    TIME_CALLED = "time_called"


class Record(msgspec.Struct, forbid_unknown_fields=True):
    pass


class Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    regenerate_once: bool = False
    no_warlock: bool = False
    first_turn_truce: bool = False


class Player(Record):
    leader: int
    # Kept sorted, so that its order says nothing about where a card came from.
    hand: list[int]
    tokens: int
    out: bool = False
    has_played: bool = False
    has_regenerated: bool = False


class Attempt(Record):
    """A try at recruiting one card, which lies on the table while `joined` is None."""

    seat: int
    card: int
    # The Crazy Goblin needs none.
    roll: int | None
    # Whom the Shaman took it from.
    victim: int | None = None
    paid: int = 0
    joined: bool | None = None


class Shot(msgspec.Struct, frozen=True, array_like=True):
    card: int
    # The Crazy Goblin needs none.
    roll: int | None
    kill: bool


class Side(Record):
    seat: int
    shots: tuple[Shot, ...]
    kills: int
    # The Goblins that are out of the hand until the fight is over.
    table: tuple[int, ...]
    leader_fights: bool
    settled: bool = False
    lost: tuple[int, ...] = ()
    spent: int = 0
    leader_killed: bool = False
    prize: int = 0
    regenerated: int | None = None


class Fight(Record, tag="fight"):
    attack: Attack
    attacker: Side
    defender: Side

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attacker, self.defender

    def against(self, side: Side) -> Side:
        return self.defender if side is self.attacker else self.attacker


class Duellist(Record):
    seat: int
    # Stays among the player's own tokens until the dice are rolled, or their count would betray it.
    stake: int | None = None
    roll: int | None = None
    prize: int = 0
    sacrificed: int | None = None

    @property
    def score(self) -> int:
        return (self.roll or 0) + (self.stake or 0)


class Challenge(Record, tag="challenge"):
    attacker: Duellist
    defender: Duellist
    refused: bool = False

    @property
    def sides(self) -> tuple[Duellist, Duellist]:
        return self.attacker, self.defender

    @property
    def loser(self) -> Duellist | None:
        if self.attacker.roll is None or self.attacker.score == self.defender.score:
            return None
        return min(self.sides, key=lambda side: side.score)


class State(Record):
    cards: tuple[Card, ...]
    options: Options
    players: list[Player]
    # The top card is the last.
    stack: list[int]
    row: list[int]
    discards: list[int]
    supply: int
    starter: int
    turn: int
    phase: Phase = Phase.RECRUIT
    round: int = 1
    turns: int = 1
    # The latest of each stays after it is settled, for the table to show.
    attempt: Attempt | None = None
    # The latest fight or Challenge. Saved games hold it under this name.
    clash: Fight | Challenge | None = None
    # Whom the table last saw recruit or use the Shaman.
    shaman_seen_with: int | None = None
    ending: Ending | None = None
    winner: int | None = None

    @property
    def fight(self) -> Fight:
        assert isinstance(self.clash, Fight)
        return self.clash

    @property
    def challenge(self) -> Challenge:
        assert isinstance(self.clash, Challenge)
        return self.clash

    def leader_kind(self, seat: int) -> Kind:
        return self.cards[self.players[seat].leader].kind

    def standing(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.out]

    def targets(self) -> list[int]:
        """Whom the player whose turn it is may attack, challenge or rob."""
        truce = self.options.first_turn_truce
        return [
            seat
            for seat, player in enumerate(self.players)
            if seat != self.turn and not player.out and (player.has_played or not truce)
        ]

    def take_into_hand(self, seat: int, *cards: int) -> None:
        self.players[seat].hand = sorted([*self.players[seat].hand, *cards])

    def take_from_hand(self, seat: int, *cards: int) -> None:
        self.players[seat].hand = [card for card in self.players[seat].hand if card not in cards]

    def discard(self, *cards: int) -> None:
        self.discards += cards
        if any(self.cards[card].kind is Kind.SHAMAN for card in cards):
            self.shaman_seen_with = None

    def spend(self, seat: int, tokens: int) -> None:
        self.players[seat].tokens -= tokens
        self.supply += tokens

    def copy(self) -> "State":
        twin = copy(self)
        # A hand is only ever replaced, never changed in place, so the two states can share it.
        twin.players = [copy(player) for player in self.players]
        twin.stack, twin.row, twin.discards = self.stack[:], self.row[:], self.discards[:]
        twin.attempt = copy(self.attempt)
        twin.clash = copy_clash(self.clash)
        return twin


def copy_clash(clash: Fight | Challenge | None) -> Fight | Challenge | None:
    if clash is None:
        return None
    return msgspec.structs.replace(clash, attacker=copy(clash.attacker), defender=copy(clash.defender))
