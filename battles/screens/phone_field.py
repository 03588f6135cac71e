"""The part of a battle that all phones share: the foes, the last exchange and the party."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from battles.rules import events as e
from battles.rules.view import BattleView, FighterView
from battles.screens.board import Board
from battles.screens.plans import intentions, marks_of
from battles.wording.sentences import sentence

ORDER_SHOWN = 6
MOST_COLUMNS = 4
# Up to this many tiles have room for ratings, and past the second they lose their large emblem.
ROOMY, CROWDED = 6, 8
_WORTH_TELLING = ("fell", "lost_turn", "hid", "bloodied")
_NOTE = "{name}: {note}."


@dataclass(frozen=True)
class Grid:
    """The places of the foes' tiles, and so of the player's buttons that are laid over them."""

    count: int

    @property
    def rows(self) -> int:
        return 1 if self.count <= 3 else max(2, ceil(self.count / MOST_COLUMNS))

    @property
    def columns(self) -> int:
        return ceil(self.count / self.rows) or 1

    @property
    def gaps(self) -> int:
        """The empty places in the last row, which is centred."""
        return -self.count % self.columns

    @property
    def full_rows_hold(self) -> int:
        return self.count - self.count % self.columns

    @property
    def is_roomy(self) -> bool:
        return self.count <= ROOMY

    @property
    def is_crowded(self) -> bool:
        return self.count > CROWDED


def standing_foes(view: BattleView) -> list[FighterView]:
    """In the order in which they entered, so that a change of speed moves no button."""
    return sorted((foe for foe in view.foes if not foe.down), key=lambda foe: foe.id)


def field_context(board: Board) -> dict[str, Any]:
    view, planned = board.view, intentions(board)
    foes, marks = standing_foes(view), marks_of(planned)
    standing = [fighter for fighter in view.order if not fighter.down]
    turn = standing.index(view.acting) if view.acting else 0
    return {
        "board": board.public,
        "battle": board.battle,
        "view": view,
        "grid": (grid := Grid(len(foes))),
        "foes": [
            (foe, marks.get(foe.id), foe is view.acting, place >= grid.full_rows_hold)
            for place, foe in enumerate(foes)
        ],
        "party": [(hero, planned.get(hero.id)) for hero in view.heroes],
        "order": (standing[turn:] + standing[:turn])[:ORDER_SHOWN] if view.acting else [],
    } | _blow_in_brief(board)


def _blow_in_brief(board: Board) -> dict[str, Any]:
    """The last exchange, and one line below it: who has fallen or the like, and what bent the sum."""
    if not (exchange := board.last_exchange):
        return {}
    events = next(entry.events for entry in board.log if entry.number == exchange.number)
    changes = [event for event in events if isinstance(event, e.Changed) and event.change in _WORTH_TELLING]
    notes = [_NOTE.format(name=side.name, note=side.note) for side in exchange.sides[:2] if side.note]
    if len(exchange.targets) > 1:
        # Their sums would crowd the foes off the screen. The projector and the log have them.
        brief = (replace(side, score=None, outcome=side.change or side.outcome) for side in exchange.targets)
        exchange = replace(exchange, targets=tuple(brief))
    return {
        "blow": replace(exchange, aftermath=""),
        "changes": " ".join(map(sentence, changes)),
        "notes": " ".join(notes),
    }
