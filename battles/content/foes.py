"""The starter foes, read from foes.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec

from characters.rules.abilities import Ability
from characters.rules.ratings import Ratings


class StarterFoe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    name: str
    emblem: str
    rank: Literal["minion", "soldier", "elite", "boss"]
    blurb: str
    ratings: Ratings
    # None follows the formula: twice the level.
    health: int | None = None
    # By each skill's stable key, at most one for each slot.
    skills: dict[str, Ability] = {}


@cache
def starter_foes() -> tuple[StarterFoe, ...]:
    tables = tomllib.loads(files("battles.content").joinpath("foes.toml").read_text(encoding="utf-8"))
    return tuple(msgspec.convert({"key": key, **table}, StarterFoe) for key, table in tables.items())
