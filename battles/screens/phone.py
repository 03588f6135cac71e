"""A participant's screen: the field, which all phones share, and the part for their own hero."""

from dataclasses import dataclass
from typing import Any
from zlib import crc32

import msgspec
from django.template.loader import render_to_string

from battles.models import Battle
from battles.rules.events import Struck
from battles.rules.view import FighterView
from battles.screens.board import Board, board_of, find_board, viewers_of
from battles.screens.coach import lessons
from battles.screens.phone_controls import controls_for, planning_facts
from battles.screens.phone_field import field_context
from battles.screens.sharing import once_a_revision
from characters.rules.abilities import UNLOCK_LEVEL, describe
from tabletop.live import Update
from workshops.models import Membership


@dataclass(frozen=True)
class Wound:
    attacker: str
    damage: int


def hero_context(board: Board, membership: Membership) -> dict[str, Any]:
    return field_context(board) | _own_context(board, membership)


def hero_parts(board: Board, membership: Membership) -> str:
    context = _own_context(board, membership)
    return "".join(render_to_string(f"battles/_{part}.html", context) for part in ("hero_panel", "own_card"))


@once_a_revision
def field_part(battle: Battle) -> str:
    context = field_context(board_of(battle))
    return "".join(render_to_string(f"battles/{part}.html", context) for part in ("_field", "phone/_party"))


def update(battle_id: int) -> Update | None:
    if not (board := find_board(battle_id)):
        return None
    return Update(
        board.battle.revision,
        field_part(board.battle),
        private_versions={str(hero.ref): _panel_version(board, hero) for hero in board.view.heroes},
        viewers=viewers_of(board.battle.workshop_id),
        advance_after=board.foe_delay,
    )


def _own_context(board: Board, membership: Membership) -> dict[str, Any]:
    view = board.view
    found = {"board": board.public, "battle": board.battle, "view": view, "membership": membership}
    me = next((hero for hero in view.heroes if hero.ref == membership.pk), None)
    if me is None:
        return found
    is_halted = board.timing.is_halted
    my_die = bool(board.asking and board.asking.owner.id == me.id) and not is_halted
    return found | {
        "me": me,
        "private_version": _panel_version(board, me),
        "my_turn": view.acting is me and not (is_halted or (board.twists.huddle and not board.asking)),
        "my_die": my_die,
        "faces": range(1, 21),
        "controls": None if my_die or is_halted else controls_for(board, me),
        "wound": _last_wound(board, me),
        "may_get_up": board.twists.may_get_up(me),
        "lessons": lessons(board) if board.battle.is_practice else [],
        "abilities": [
            (ability, describe(ability), UNLOCK_LEVEL[ability.slot] if ability in me.locked else 0)
            for ability in (*me.actives, *me.traits, *me.locked)
        ],
    }


def _last_wound(board: Board, hero: FighterView) -> Wound | None:
    """The last blow against them since they acted, which stays on show in case they were looking away."""
    for exchange in (entry.exchange for entry in board.log if entry.exchange and not entry.undone):
        if exchange.actor.id == hero.id:
            break
        for blow in exchange.blows if isinstance(exchange, Struck) else ():
            if blow.target.id == hero.id:
                return Wound(exchange.actor.name, blow.damage)
    return None


def _panel_version(board: Board, hero: FighterView) -> str:
    """Changes whenever this hero's own part would, so that the other phones need fetch nothing."""
    battle, view, asking = board.battle, board.view, board.asking
    plan = battle.planned_moves.get(str(hero.id))
    if battle.is_practice or view.acting is hero or (asking and asking.owner.id == hero.id):
        facts: tuple[object, ...] = (battle.revision, plan)
    else:
        targets = planning_facts(board, hero)
        wound, twists = _last_wound(board, hero), board.twists.version_for(hero)
        facts = (
            hero,
            view.up_next is hero,
            view.result,
            plan,
            targets,
            wound,
            twists,
            board.timing.is_halted,
        )
    return f"{crc32(msgspec.json.encode(facts)):x}"
