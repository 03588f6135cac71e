"""A battle laid out for the projector: the arena while it runs, and the spoils once it is closed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from battles.play.log import Entry
from battles.rules import events as e
from battles.rules.view import BattleView, FighterView
from battles.screens.board import Board
from battles.screens.cues import cues_of, on_show
from battles.screens.formation import WHOLE_FIELD, Field, beside_a_story, formation
from battles.screens.highlights import most_telling
from battles.screens.notices import aside_of, herald_of
from battles.screens.plans import intentions, marks_of
from battles.screens.recap import recap_context
from battles.screens.twists import InForce
from battles.wording.labels import bonus_label

# Past this many foes a figure would be too small to read, so the rest are only counted.
MOST_FOES = 30
HIGHLIGHTS_SHOWN = 4
# About how much of the field a line in the band takes, and a narrow or wide prop in the wing.
BAND, NARROW_WING, WIDE_WING = 6, 17, 27


@dataclass(frozen=True)
class Change:
    """The number that stands on a figure after a step has changed it."""

    text: str
    # "harm", "heal" or "boon"
    tone: str


def arena_context(board: Board) -> dict[str, Any]:
    view, last, shown = board.view, board.log[0], on_show(board.log)
    changes = _changes(shown)
    foes = _foes_on_the_field(view, changes)
    herald = next(filter(None, (herald_of(entry, board.state.fighters) for entry in reversed(shown))), None)
    herald = herald if view.acting and not board.twists.tells_story else None
    story = board.battle.story if view.acting and (herald is None or herald.is_wave) else ""
    field = _field_left_by(board.twists, has_herald=bool(herald and not story))
    usual = formation(view.heroes, foes[:MOST_FOES], field)
    placed = beside_a_story(usual, field) if story else usual
    marks = marks_of(intentions(board))
    figures = [
        (figure, figure.fighter is view.acting, changes.get(figure.fighter.id), marks.get(figure.fighter.id))
        for figure in placed
    ]
    return {
        "board": board.public,
        "battle": board.battle,
        "view": view,
        "next_player": board.next_player,
        "heroes": figures[: len(view.heroes)],
        "foes": figures[len(view.heroes) :],
        "more_foes": len(foes[MOST_FOES:]),
        "field": field,
        "herald": herald,
        "twist_outranks_herald": herald and board.twists.outranks(herald.is_wave),
        "story": story,
        "aside": aside_of(last),
        "cues": json.dumps(cues_of(shown), separators=(",", ":")),
    }


def spoils_context(board: Board) -> dict[str, Any]:
    recap = recap_context(board)
    return recap | {"highlights": most_telling(recap["highlights"], HIGHLIGHTS_SHOWN)}


def _field_left_by(twists: InForce, has_herald: bool) -> Field:
    lines = (
        twists.answer,
        twists.rethink,
        twists.second_chances,
        twists.predictions,
        twists.fog,
        twists.coaching,
    )
    has_band = has_herald or (any(lines) and not twists.holds_play)
    wing = WIDE_WING if twists.holds_play or twists.leaderboard else NARROW_WING if twists.bounces else 0
    return Field(WHOLE_FIELD.width - wing, WHOLE_FIELD.height - BAND * has_band)


def _foes_on_the_field(view: BattleView, changes: dict[int, Change]) -> list[FighterView]:
    """A fallen foe stays for as long as the blow that felled it is on show, and then makes room."""
    foes = [foe for foe in view.foes if not foe.down or foe.id in changes]
    return sorted(foes, key=lambda foe: foe is not view.acting and foe.id not in changes)


def _changes(shown: Sequence[Entry]) -> dict[int, Change]:
    changes: dict[int, Change] = {}
    for event in (event for entry in shown for event in entry.events):
        match event:
            case e.Struck():
                changes |= {blow.target.id: Change(f"−{blow.damage}", "harm") for blow in event.blows}
            case e.Healed():
                changes |= {mend.target.id: Change(f"+{mend.applied}", "heal") for mend in event.mends}
            case e.GotUp():
                changes[event.fighter.id] = Change(f"+{event.health}", "heal")
            case e.Nudged():
                changes |= {change.fighter.id: _nudged(change) for change in event.changes}
            case e.NumberSet(number="health"):
                changes[event.fighter.id] = _health_change(event.after - event.before)
    return changes


def _nudged(change: e.NumberChange) -> Change:
    amount = change.after - change.before
    if change.number == "health":
        return _health_change(amount)
    return Change(bonus_label(amount, change.number), "boon")


def _health_change(amount: int) -> Change:
    return Change(f"+{amount}", "heal") if amount > 0 else Change(f"−{-amount}", "harm")
