"""A battle laid out for the projector: the arena while it runs, and the spoils once it is closed."""

from math import ceil, sqrt
from typing import Any

from battles.rules.view import FighterView
from battles.screens.board import Board
from battles.screens.recap import Gain, gains

# The most cards that a column holds before another is opened, and that a side shows before the fallen go.
COLUMN = 10
MOST_CARDS = 20
ORDER_SHOWN = 14


def arena_context(board: Board) -> dict[str, Any]:
    view, last = board.view, board.last_exchange
    is_fresh = last and last.number == board.battle.last_step
    standing = [fighter for fighter in view.order if not fighter.down]
    turn = standing.index(view.acting) if view.acting else 0
    return {
        "board": board.public,
        "battle": board.battle,
        "view": view,
        "sides": [_side("Heroes", view.heroes), _side("Foes", view.foes)],
        "struck": [target for target in last.targets if target.change] if is_fresh and last else [],
        "order": (standing[turn:] + standing[:turn])[:ORDER_SHOWN],
    }


def spoils_context(board: Board) -> dict[str, Any]:
    won = gains(board)
    return {"battle": board.battle, "view": board.view, "gains": won, **_grid(won)}


def _side(name: str, fighters: list[FighterView]) -> dict[str, Any]:
    if len(fighters) > MOST_CARDS:
        fighters = [fighter for fighter in fighters if not fighter.down] or fighters[:MOST_CARDS]
    columns = ceil(sqrt(len(fighters) / COLUMN)) or 1
    return {"name": name, "fighters": fighters, "columns": columns, "rows": ceil(len(fighters) / columns)}


def _grid(won: list[Gain]) -> dict[str, int]:
    rows = 1 if len(won) <= 5 else ceil(sqrt(len(won) / 3))
    unlocks = max((len(gain.place.unlocks) for gain in won), default=0)
    return {"columns": ceil(len(won) / rows), "rows": rows, "unlocks": unlocks}
