"""Bringing a stored state from an older format up to today's."""

from typing import Any

State = dict[str, Any]


def _from_format_1(state: State) -> State:
    # Format 1 had only a picture's address to tell a portrait by.
    for fighter in state["fighters"]:
        fighter["has_portrait"] = fighter["hero"] and fighter.get("art", "").startswith("/workshops/")
    # It had only the name of a rank to tell a boss by.
    foes = [fighter for fighter in state["fighters"] if not fighter["hero"]]
    for foe in foes + [group["foe"] for wave in state["waves"] for group in wave["groups"]]:
        foe["boss"] = foe.get("kind") == "Boss"
    return state


UPGRADES = {1: _from_format_1}
