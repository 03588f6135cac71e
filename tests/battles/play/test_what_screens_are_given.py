"""A screen gets only what its viewer may know, and tells things apart by fields and never by text."""

import gc
import json
from dataclasses import is_dataclass
from importlib import import_module

import msgspec
from django.apps import apps

from battles.models import Battle
from battles.play import moves
from battles.rules import ENGINE, BattleState, Wave
from battles.rules.choices import ACTION_KINDS
from battles.rules.state import Boon
from battles.screens import phone
from battles.screens.action_options import OPTIONS
from battles.screens.arena import arena_context
from battles.screens.board import Board
from battles.wording.moves import MOVE_LABELS
from tabletop import steps
from tests.battles.playing import start, state_of
from tests.battles.rules.table import skill


def reachable(thing):
    yield thing
    if isinstance(thing, msgspec.Struct):
        parts = msgspec.structs.astuple(thing)
    elif is_dataclass(thing) or isinstance(thing, Board):
        parts = vars(thing).values()
    else:
        parts = gc.get_referents(thing) if isinstance(thing, dict | list | tuple) else ()
    for part in parts:
        yield from reachable(part)


def holds_the_state(context):
    return any(isinstance(each, BattleState | Wave) for each in reachable(context))


def test_phones_and_the_projector_are_not_handed_the_state(cast, battle):
    board = Board(battle)
    assert holds_the_state({"board": board})
    for context in (phone.hero_context(board, cast.participant), arena_context(board)):
        assert not holds_the_state(context)


def test_every_kind_of_action_has_its_words_and_its_buttons():
    assert ACTION_KINDS.keys() == MOVE_LABELS.keys() == OPTIONS.keys()


def test_a_penalty_is_told_by_its_amount():
    ability = skill("active", "bonus", aim="self", target_rating="attack", amount=2, duration=1)
    assert [Boon(ability, amount, 1).is_penalty for amount in (2, -2)] == [False, True]


def test_a_first_release_state_learns_which_pictures_are_portraits(battle):
    state = json.loads(steps.latest(battle.game_id).state)["state"]
    state["fighters"][0]["art"] = "/workshops/1/heroes/2/portrait/?v=1"
    upgraded = ENGINE.load_state(json.dumps({"format": 1, "state": state}))
    assert [fighter.has_portrait for fighter in upgraded.fighters] == [True, False, False, False]


def test_dice_typed_under_the_first_release_get_their_keys(cast):
    battle = start(cast, typed_dice=True)
    prompts = ["attack, die 1 of 2", "attack, die 2 of 2", "attack, die 2 of 2, rolled again for Luck"]
    rolls = [{"owner": 0, "purpose": prompt, "face": 14, "typed": True} for prompt in prompts]
    waiting = {"move": {"kind": "attack", "args": [2, 1]}, "owner": 2, "purpose": "defense", "asked": 1}
    Battle.objects.update(pending=json.dumps(waiting | {"rolls": rolls}))
    import_module("battles.migrations.0002_die_keys").give_dice_keys(apps, None)
    battle.refresh_from_db()
    assert [roll["key"] for roll in json.loads(battle.pending)["rolls"]] == [
        [1, False],
        [2, False],
        [2, True],
    ]
    moves.give_die(battle, 1, 6)
    assert state_of(battle).fighters[2].health == 22
