"""What a seat may know. Screens and bots get this and nothing else."""

import msgspec

from goblin_rush.rules.cards import Card
from goblin_rush.rules.state import SEATS, Outcome, State


class SideView(msgspec.Struct, frozen=True):
    hand_size: int
    field: tuple[int, ...]
    powers: tuple[int, ...]
    leader: int | None
    total: int
    target: int
    # The viewer's own hand, or as much of the rival's as the viewer has seen. Empty for a watcher.
    known: tuple[int, ...]


class View(msgspec.Struct, frozen=True):
    cards: tuple[Card, ...]
    viewer: int | None
    sides: tuple[SideView, ...]
    fresh: tuple[int, ...]
    deck_size: int
    discards: tuple[int, ...]
    seat: int
    turns: int
    passes: int
    outcome: Outcome | None


def view(state: State, viewer: int | None) -> View:
    return View(
        cards=state.cards,
        viewer=viewer,
        sides=tuple(_side_view(state, seat, viewer) for seat in SEATS),
        fresh=() if viewer is None else tuple(sorted(state.sides[viewer].fresh)),
        deck_size=len(state.deck),
        discards=tuple(state.discards),
        seat=state.seat,
        turns=state.turns,
        passes=state.passes,
        outcome=state.outcome,
    )


def _side_view(state: State, seat: int, viewer: int | None) -> SideView:
    side, powers = state.sides[seat], state.powers(seat)
    known = [] if viewer is None else side.hand if viewer == seat else side.seen
    return SideView(
        hand_size=len(side.hand),
        field=tuple(side.field),
        powers=tuple(powers),
        leader=side.leader,
        total=sum(powers),
        target=state.target(seat),
        known=tuple(sorted(known)),
    )
