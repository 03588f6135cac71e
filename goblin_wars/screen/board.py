"""Everything that goblin_wars/_board.html draws."""

from dataclasses import dataclass
from typing import Any

from goblin_wars.odds import recruit_chance
from goblin_wars.rules import events
from goblin_wars.rules.cards import SPECIAL_NAMES
from goblin_wars.rules.state import ROUND_LIMIT, Phase
from goblin_wars.rules.view import View, Warlord
from goblin_wars.screen.battlefield import battlefield_of
from goblin_wars.screen.card_faces import face_of, power_of
from goblin_wars.screen.controls import Controls, controls
from goblin_wars.screen.prompts import banner
from goblin_wars.screen.recap import recap
from goblin_wars.screen.words import count, names_for
from tabletop.card_faces import Face
from tabletop.games import Scene

RECRUITING = (events.Turned, events.Tried)
FIGHTING = (events.Attacked, events.Challenged)
QUIET_PHASES = (Phase.RECRUIT, Phase.PICK, Phase.PAY, Phase.ACT)


@dataclass(frozen=True)
class Place:
    seat: int
    name: str
    player: Warlord
    leader: Face
    # The Leader's power if he has one, as an edited deck's names may not give it away.
    title: str


@dataclass(frozen=True)
class Piece:
    number: int
    face: Face
    # What choosing the card sends, if it can be chosen.
    key: str = ""
    odds: str = ""
    odds_with_tokens: str = ""


def present(scene: Scene) -> dict[str, Any]:
    view: View = scene.view
    offered = controls(scene)
    mine = (
        []
        if view.seat is None or view.players[view.seat].out
        else [view.players[view.seat].leader, *view.hand]
    )
    return {
        **banner(scene),
        "view": view,
        "controls": offered,
        "round_limit": ROUND_LIMIT,
        "places": [_place(view, seat, name) for seat, name in enumerate(scene.names)],
        "me": None if view.seat is None else view.players[view.seat],
        "hand": [_piece(view, card, offered) for card in mine],
        "row": [_recruit(view, card, offered) for card in view.row],
        "discards": [face_of(view.cards[card]) for card in reversed(view.discards)],
        "attempt": _attempt(scene),
        "battlefield": battlefield_of(scene),
        "battlefield_step": _latest_step(scene, (events.Rolled, events.Duelled)),
        "recap": recap(scene),
        "spotlight": _spotlight(scene),
        "powers": _powers(view, mine),
    }


def _place(view: View, seat: int, name: str) -> Place:
    leader = view.leader(seat)
    return Place(seat, name, view.players[seat], face_of(leader), SPECIAL_NAMES.get(leader.kind, leader.name))


def _piece(view: View, card: int, offered: Controls) -> Piece:
    return Piece(card, face_of(view.cards[card]), offered.cards.get(card, ""))


def _recruit(view: View, number: int, offered: Controls) -> Piece:
    card, key = view.cards[number], offered.cards.get(number, "")
    tokens = view.players[view.turn].tokens if key else 0
    helped = f"{recruit_chance(card, tokens):.0%}" if tokens else ""
    return Piece(number, face_of(card), key, f"{recruit_chance(card):.0%}", helped)


def _attempt(scene: Scene) -> dict[str, Any] | None:
    """The latest try at recruiting, until another card is turned."""
    view: View = scene.view
    step = _latest_step(scene, (events.Tried, events.Recruited))
    if (attempt := view.attempt) is None or _latest_step(scene, (events.Turned,)) > step:
        return None
    card, names = view.cards[attempt.card], names_for(view, scene.names, "you")
    if attempt.joined:
        verb = "joined" if attempt.victim is None else f"left {names[attempt.victim]} and joined"
        price = f" for {count(attempt.paid, 'token')}" if attempt.paid else ""
        outcome = f"{verb} {names[attempt.seat]}{price if attempt.roll else ' without a roll'}."
    elif attempt.joined is None:
        outcome = f"needs a score of {card.to_beat + 1} to join {names[attempt.seat]}."
    else:
        outcome = f"needed a score of {card.to_beat + 1} to join {names[attempt.seat]}."
    return {
        "step": _latest_step(scene, RECRUITING),
        "face": face_of(card),
        "roll": attempt.roll,
        "joined": attempt.joined,
        "outcome": outcome,
    }


def _latest_step(scene: Scene, kinds: tuple[type, ...]) -> int:
    """The number of the latest step with such an event, or 0 if it was too long ago."""
    for back, happened in enumerate(reversed(scene.recent)):
        if any(isinstance(event, kinds) for event in happened):
            return scene.step - back
    return 0


def _spotlight(scene: Scene) -> str:
    """A phone has room for one part of the table under the warlords: the one that is news."""
    view: View = scene.view
    if scene.choices and view.phase is Phase.ACT:
        return "hand"
    if view.clash is None or any(choice.kind == "recruit" for choice in scene.choices):
        return "row"
    fresh = view.phase not in QUIET_PHASES or _latest_step(scene, FIGHTING) > _latest_step(scene, RECRUITING)
    return "battlefield" if fresh else "row"


def _powers(view: View, mine: list[int]) -> list[tuple[str, str]]:
    """What the special cards in sight do, as small cards have no room to say."""
    leaders = [player.leader for player in view.players if not player.out]
    cards = [view.cards[number] for number in dict.fromkeys([*mine, *view.row, *leaders])]
    return [(card.name, power_of(card)) for card in cards if power_of(card)]
