"""The starter deck, read from deck.toml."""

from importlib.resources import files

import msgspec

from goblin_rush.rules.cards import Card


def starter_cards() -> dict[str, Card]:
    """Each card under the key that it keeps for good, whatever an admin renames it."""
    return msgspec.toml.decode((files(__name__) / "deck.toml").read_bytes(), type=dict[str, Card])
