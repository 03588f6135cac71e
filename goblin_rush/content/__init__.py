"""The starter deck, read from deck.toml."""

from importlib.resources import files

import msgspec

from goblin_rush.rules.cards import Card


def starter_cards() -> list[Card]:
    text = (files(__name__) / "deck.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[Card]])["card"]
