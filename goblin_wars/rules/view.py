"""What one seat, or a watcher, may know."""

from copy import copy

import msgspec

from goblin_wars.rules.cards import Card
from goblin_wars.rules.play import decider
from goblin_wars.rules.state import (
    Attempt,
    Challenge,
    Duellist,
    Ending,
    Fight,
    Options,
    Phase,
    State,
    copy_clash,
)


class Warlord(msgspec.Struct, frozen=True):
    """What everyone knows about a player."""

    leader: int
    # Those in the hand and those out fighting.
    goblins: int
    tokens: int
    out: bool
    has_played: bool
    has_regenerated: bool


class View(msgspec.Struct, frozen=True):
    seat: int | None
    # The seat's own Goblins, with any that are out fighting.
    hand: tuple[int, ...]
    cards: tuple[Card, ...]
    options: Options
    players: tuple[Warlord, ...]
    stack_size: int
    row: tuple[int, ...]
    discards: tuple[int, ...]
    supply: int
    round: int
    turn: int
    phase: Phase
    decider: int | None
    attempt: Attempt | None
    clash: Fight | Challenge | None
    shaman_seen_with: int | None
    ending: Ending | None
    winner: int | None

    def leader(self, seat: int) -> Card:
        return self.cards[self.players[seat].leader]

    def unseen(self) -> list[Card]:
        """The Goblins that might be in the stack or in a rival's hand."""
        seen = {*self.hand, *self.row, *self.discards}
        return [card for number, card in enumerate(self.cards) if number not in seen and not card.is_leader]


def view(state: State, seat: int | None) -> View:
    fighting = {side.seat: side.table for side in state.fight.sides} if state.phase is Phase.LOSSES else {}
    return View(
        seat=seat,
        hand=() if seat is None else tuple(sorted([*state.players[seat].hand, *fighting.get(seat, ())])),
        cards=state.cards,
        options=state.options,
        players=tuple(
            Warlord(
                player.leader,
                len(player.hand) + len(fighting.get(number, ())),
                player.tokens,
                player.out,
                player.has_played,
                player.has_regenerated,
            )
            for number, player in enumerate(state.players)
        ),
        stack_size=len(state.stack),
        row=tuple(state.row),
        discards=tuple(state.discards),
        supply=state.supply,
        round=state.round,
        turn=state.turn,
        phase=state.phase,
        decider=decider(state),
        attempt=copy(state.attempt),
        clash=_visible_clash(state, seat),
        shaman_seen_with=state.shaman_seen_with,
        ending=state.ending,
        winner=state.winner,
    )


def _visible_clash(state: State, seat: int | None) -> Fight | Challenge | None:
    if state.phase is Phase.STAKE and seat != state.challenge.defender.seat:
        return Challenge(Duellist(state.turn), Duellist(state.challenge.defender.seat))
    return copy_clash(state.clash)
