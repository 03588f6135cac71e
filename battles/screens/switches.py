"""The console's list of a battle's twists: how each stands, and what can be done with it."""

from dataclasses import dataclass
from typing import Any

from battles.play.twist_record import twisting_of
from battles.play.twists import Order
from battles.screens.board import Board
from battles.twists import Moment, TwistKind
from battles.twists.record import Course
from battles.twists.twisting import has_ended, is_in_force
from battles.twists.words import WORDS, start_label

_WAITS = {
    (True, True): "In round {round} or wave {wave}",
    (True, False): "In round {round}",
    (False, True): "With wave {wave}",
    (False, False): "At your word",
}


@dataclass(frozen=True)
class Switch:
    name: str
    meaning: str
    standing: str
    is_on: bool
    buttons: list[tuple[Order, str]]


def switches_context(board: Board) -> dict[str, Any]:
    record = twisting_of(board.battle).record
    return {
        "battle": board.battle,
        "switches": [_switch(course) for course in record.courses],
        "unattended": record.unattended,
        "fallen": [hero for hero in board.view.heroes if board.twists.may_get_up(hero)],
    }


def _switch(course: Course) -> Switch:
    twist = course.twist
    words, off = WORDS[twist.kind], (Order.SWITCH_OFF, "Switch off")
    is_note = twist.kind is TwistKind.NOTE
    if course.switched_off:
        standing, buttons = "Off", [(Order.SWITCH_ON, "Switch on")]
    elif is_note and (has_ended(course) or is_in_force(course)):
        standing, buttons = "Past", []
    elif has_ended(course):
        standing, buttons = "Over", [(Order.START, "Bring it back")]
    elif is_in_force(course):
        # For any other, ending it and switching it off would come to the same.
        has_an_ending = twist.kind in (TwistKind.HUDDLE, TwistKind.LEADERBOARD) or twist.ends.story
        standing, buttons = "On", [(Order.END, words.end), off] if has_an_ending else [off]
    else:
        standing, buttons = _wait(twist.starts), [(Order.START, start_label(twist)), off]
    meaning = twist.starts.note if is_note else words.meaning
    return Switch(words.name, meaning, standing, is_in_force(course) and not is_note, buttons)


def _wait(moment: Moment) -> str:
    return _WAITS[bool(moment.round), bool(moment.wave)].format(round=moment.round, wave=moment.wave)
