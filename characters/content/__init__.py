"""The starter classes, read from classes.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec

from characters.rules.abilities import Ability
from characters.rules.ratings import Ratings


class StarterClass(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    name: str
    emblem: str
    style: Literal["aggressive", "defensive", "team"]
    blurb: str
    ratings: Ratings
    # By each skill's stable key, one for each slot.
    skills: dict[str, Ability]


@cache
def starter_classes() -> tuple[StarterClass, ...]:
    tables = tomllib.loads(files(__name__).joinpath("classes.toml").read_text(encoding="utf-8"))
    return tuple(msgspec.convert({"key": key, **table}, StarterClass) for key, table in tables.items())
