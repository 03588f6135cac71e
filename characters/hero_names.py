"""Suggest a hero's name. Battle logs keep it for good, so it must not give its player away."""

import random
import re
from collections.abc import Iterable
from itertools import product

FIRST_NAMES = (
    "Alder", "Ashwick", "Barley", "Bracken", "Bramble", "Brindle", "Burdock", "Cinder", "Clove", "Cobble",
    "Comfrey", "Corvid", "Damson", "Dapple", "Ember", "Fable", "Fennel", "Flint", "Gale", "Garnet", "Gorse",
    "Hawthorn", "Indigo", "Juniper", "Kestrel", "Larch", "Linnet", "Madder", "Mallow", "Marrow", "Medlar",
    "Moss", "Nettle", "Nimbus", "Ochre", "Onyx", "Osier", "Pebble", "Pewter", "Pipit", "Quince", "Russet",
    "Saffron", "Sedge", "Sorrel", "Tansy", "Teasel", "Thistle", "Umber", "Vesper", "Vetch", "Woad",
    "Yarrow", "Zephyr",
)  # fmt: skip
FAMILY_NAMES = (
    "Bellwether", "Brightquill", "Candlewick", "Chalkdust", "Copperkettle", "Dogear", "Fairdraft",
    "Flyleaf", "Footnote", "Foxglove", "Inkwell", "Ironmargin", "Lanternjaw", "Longshelf", "Mapfold",
    "Oakdesk", "Quickstep", "Redribbon", "Slatewright", "Stoutheart", "Tallowby", "Thornfield", "Underline",
    "Vellum",
)  # fmt: skip


def suggest_name(player_name: str, taken: Iterable[str]) -> str:
    """A name that shares no word with the player's, nor with the party's while there are words left."""
    own = _words(player_name)
    used = {name.casefold() for name in taken}
    heard = {word for name in used for word in _words(name)}

    def usable(words: Iterable[str]) -> list[str]:
        allowed = [word for word in words if word.casefold() not in own]
        return [word for word in allowed if word.casefold() not in heard] or allowed or ["Wanderer"]

    names = [" ".join(pair) for pair in product(usable(FIRST_NAMES), usable(FAMILY_NAMES))]
    return random.choice([name for name in names if name.casefold() not in used] or names)


def is_own_name(hero_name: str, player_name: str) -> bool:
    return bool(_words(hero_name)) and _words(hero_name) == _words(player_name)


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))
