"""The two sides, the piles, the last move and the hand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from goblin_rush.rules import events as happened
from goblin_rush.rules.cards import Effect
from goblin_rush.rules.events import Event
from goblin_rush.rules.turns import DRAW, PASS
from goblin_rush.rules.view import SideView, View
from goblin_rush.screen.card_faces import face_of, leader_in_play
from goblin_rush.screen.narration import Teller, count_of_cards, narrate
from goblin_rush.screen.plays import Plays, plays_by_card
from tabletop.card_faces import Face
from tabletop.games import Scene


@dataclass(frozen=True)
class Army:
    seat: int
    name: str
    is_mine: bool
    has_turn: bool
    side: SideView
    leader: Face | None
    # Each goblin with a name for its element, so that only a newcomer is animated.
    field: list[tuple[str, Face]]
    seen: list[str]

    @property
    def to_go(self) -> int:
        return max(0, self.side.target - self.side.total)

    @property
    def percent(self) -> int:
        return min(100, 100 * self.side.total // self.side.target)


@dataclass(frozen=True)
class Held:
    card: int
    copy: int
    face: Face
    is_fresh: bool
    plays: Plays | None


def present(scene: Scene[Event, View]) -> dict[str, Any]:
    view = scene.view
    near = scene.seat or 0
    kinds = {choice.kind for choice in scene.choices}
    last = scene.recent[-1]
    return {
        "far": _army(scene, 1 - near),
        "near": _army(scene, near),
        "hand": _hand(scene),
        "draw_label": f"Draw {count_of_cards(_cards_to_draw(view))}" if DRAW in kinds else "",
        "must_pass": PASS in kinds,
        "discards": [(face_of(view.cards[card]), n) for card, n in Counter(view.discards[::-1]).items()],
        "last_card": _card_played(view, last),
        "last_move": " ".join(narrate(last, view, scene.names)),
        "prompt": _prompt(view, kinds),
        "ending": Teller(view, scene.names).ending(view.outcome) if view.outcome else "",
    }


def _numbered(cards: Sequence[int]) -> list[tuple[int, int]]:
    """Each card with how many copies of it come before."""
    return [(card, cards[:place].count(card)) for place, card in enumerate(cards)]


def _army(scene: Scene[Event, View], seat: int) -> Army:
    view, side = scene.view, scene.view.sides[seat]
    return Army(
        seat=seat,
        name=scene.names[seat],
        is_mine=seat == scene.seat,
        has_turn=view.outcome is None and view.seat == seat,
        side=side,
        leader=None if side.leader is None else leader_in_play(view.cards[side.leader]),
        field=[
            (f"field-{seat}-{card}-{copy}", face_of(view.cards[card], power))
            for (card, copy), power in zip(_numbered(side.field), side.powers, strict=True)
        ],
        seen=[] if seat == scene.seat else [_with_power(face_of(view.cards[card])) for card in side.known],
    )


def _with_power(face: Face) -> str:
    return f"{face.name} ({face.value or 'Leader'})"


def _hand(scene: Scene[Event, View]) -> list[Held]:
    if scene.seat is None:
        return []
    view = scene.view
    plays = plays_by_card(view, scene.choices) if scene.choices else {}
    return [
        Held(card, copy, face_of(view.cards[card]), copy < view.fresh.count(card), plays.get(card))
        for card, copy in _numbered(view.sides[scene.seat].known)
    ]


def _cards_to_draw(view: View) -> int:
    leader = view.sides[view.seat].leader
    extra = (
        view.cards[leader].amount
        if leader is not None and view.cards[leader].effect is Effect.EXTRA_DRAW
        else 0
    )
    return min(1 + extra, view.deck_size + len(view.discards))


def _card_played(view: View, events: Sequence[Event]) -> Face | None:
    first = events[0]
    if isinstance(first, happened.Placed | happened.Used | happened.Fought):
        return face_of(view.cards[first.card])
    return None


def _prompt(view: View, kinds: set[str]) -> str:
    if not kinds:
        return ""
    if view.turns == 0:
        return "Open by placing the First Goblin."
    if kinds == {DRAW}:
        return "Your hand is empty, so draw."
    if kinds == {PASS}:
        return "You have no cards and there are none to draw, so pass."
    return "Choose a card, or draw." if DRAW in kinds else "Choose a card."
