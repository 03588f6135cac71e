"""The facilitator's screen."""

from typing import Any

from django.template.loader import render_to_string

from battles.models import Battle
from battles.models.battles import Nudging
from battles.play.closing import MAX_PAY, default_purse
from battles.play.moves import suggestion
from battles.play.nudging import on_offer
from battles.play.twist_record import twisting_of
from battles.rules import Fighter
from battles.rules.nudges import MOST_NUDGES
from battles.screens.action_options import action_options
from battles.screens.board import Board, board_of, find_board, viewers_of
from battles.screens.sharing import once_a_revision
from battles.twists import TwistKind
from battles.twists.cues import cue_due
from battles.twists.twisting import is_in_force
from battles.twists.words import WORDS
from battles.wording.labels import TACTIC_LABELS
from battles.wording.moves import label
from crystals.amounts import KINDS
from tabletop.live import Update
from workshops.models import Role


def context(board: Board) -> dict[str, Any]:
    battle, view = board.battle, board.view
    found: dict[str, Any] = {"board": board, "battle": battle, "view": view}
    found["order"] = [(fighter, fighter is view.acting) for fighter in view.order]
    if battle.twists:
        found |= _twists(board)
    if battle.plan and view.acting:
        offered, words = on_offer(battle, board.state) or (None, None)
        found["pacing"] = {
            "offered": offered,
            "words": words,
            "modes": Nudging.choices,
            "left": MOST_NUDGES - len(board.state.nudges),
        }
    if view.acting is None:
        purse = default_purse(battle)
        found |= {
            "purse": purse,
            "amounts": [(kind, getattr(purse.amounts, kind)) for kind in KINDS],
            "max_pay": MAX_PAY,
            "payees": _payees(board),
        }
    elif not (board.asking or board.twists.holds_play):
        found["options"] = action_options(
            board.state, view, board.twists.shows_expected or not view.acting.hero
        )
        if not view.acting.hero:
            found["suggested"] = label(board.state, suggestion(battle, board.state))
            found["tactics"] = TACTIC_LABELS
    return found


def _payees(board: Board) -> list[tuple[Fighter, str]]:
    names = dict(board.battle.heroes.values_list("membership", "membership__name"))
    return [(f, names[f.ref]) for f in board.state.fighters if f.hero and f.ref in names]


def _twists(board: Board) -> dict[str, Any]:
    """A hero who may get up comes before any other cue."""
    twisting = twisting_of(board.battle)
    record = twisting.record
    running = {course.twist.kind: index for index, course in enumerate(record.courses) if is_in_force(course)}
    if TwistKind.LEADERBOARD not in running:
        running.pop(TwistKind.DOUBLE_POINTS, None)
    fallen = [
        hero
        for hero in board.view.heroes
        if board.twists.may_get_up(hero) and (board.view.result or hero.id not in record.left_lying)
    ]
    return {
        "fallen": fallen[0] if fallen else None,
        "cue": None if fallen or board.view.result else cue_due(twisting),
        "twists_on": [WORDS[kind].name for kind in running if kind is not TwistKind.NOTE],
        "huddle_index": running.get(TwistKind.HUDDLE),
    }


@once_a_revision
def parts(battle: Battle) -> str:
    return render_to_string("battles/_console.html", context(board_of(battle)))


def update(battle_id: int) -> Update | None:
    if not (board := find_board(battle_id)):
        return None
    viewers = viewers_of(board.battle.workshop_id, role=Role.FACILITATOR)
    return Update(board.battle.revision, parts(board.battle), viewers=viewers, advance_after=board.foe_delay)
