"""The starter deck. Its names and values are our own."""

from functools import cache
from importlib.resources import files

import msgspec

from goblin_wars.rules.cards import Card


@cache
def starter_deck() -> tuple[Card, ...]:
    text = files(__name__).joinpath("deck.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, tuple[Card, ...]])["cards"]
