"""A participant's screen: the field, which all phones share, and the part for their own hero."""

from typing import Any
from zlib import crc32

import msgspec
from django.template.loader import render_to_string

from battles.models import Battle
from battles.rules.view import FighterView
from battles.screens.action_options import action_options
from battles.screens.board import Board, board_of, find_board, viewers_of
from battles.screens.coach import lessons
from battles.screens.sharing import once_a_revision
from characters.rules.abilities import UNLOCK_LEVEL, describe
from tabletop.live import Update
from workshops.models import Membership


def field_context(board: Board) -> dict[str, Any]:
    return {"board": board.public, "battle": board.battle, "view": board.view}


def hero_context(board: Board, membership: Membership) -> dict[str, Any]:
    view = board.view
    found = field_context(board) | {"membership": membership}
    me = next((hero for hero in view.heroes if hero.ref == membership.pk), None)
    if me is None:
        return found
    my_turn = view.acting is me
    return found | {
        "me": me,
        "mark": _panel_version(board, me),
        "my_turn": my_turn,
        "my_die": board.asking and board.asking.owner.id == me.id,
        "faces": range(1, 21),
        "options": action_options(board.state, view) if my_turn and not board.asking else [],
        "lessons": lessons(board) if board.battle.is_practice else [],
        "abilities": [
            (ability, describe(ability), UNLOCK_LEVEL[ability.slot] if ability in me.locked else 0)
            for ability in (*me.actives, *me.traits, *me.locked)
        ],
    }


def hero_parts(board: Board, membership: Membership) -> str:
    context = hero_context(board, membership)
    return "".join(render_to_string(f"battles/_{part}.html", context) for part in ("hero_panel", "own_card"))


@once_a_revision
def field_part(battle: Battle) -> str:
    return render_to_string("battles/_field.html", field_context(board_of(battle)))


def update(battle_id: int) -> Update | None:
    if not (board := find_board(battle_id)):
        return None
    return Update(
        board.battle.revision,
        field_part(board.battle),
        marks={str(hero.ref): _panel_version(board, hero) for hero in board.view.heroes},
        viewers=viewers_of(board.battle.workshop_id),
        advance_after=board.foe_delay,
    )


def _panel_version(board: Board, hero: FighterView) -> str:
    """Changes whenever this hero's own part would, so that the other phones need fetch nothing."""
    battle, view, asking = board.battle, board.view, board.asking
    if battle.is_practice or view.acting is hero or (asking and asking.owner.id == hero.id):
        return f"r{battle.revision}"
    return f"{crc32(msgspec.json.encode((hero, view.up_next is hero, view.result))):x}"
