"""Suggest a hero's name. Battle logs keep it for good, so it must not give its player away."""

import random
import re
from collections.abc import Iterable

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
    """A name that shares no word with the player's, and whose first word is new to the party if one is."""
    own = _words(player_name)
    used = {name.casefold() for name in taken}
    heard = {word for name in used for word in _words(name)}
    firsts = [name for name in FIRST_NAMES if name.casefold() not in own] or ["Wanderer"]
    families = [name for name in FAMILY_NAMES if name.casefold() not in own] or ["Faraway"]
    fresh = [name for name in firsts if name.casefold() not in heard]
    names = [f"{first} {family}" for first in fresh or firsts for family in families]
    return random.choice([name for name in names if name.casefold() not in used] or names)


def is_own_name(hero_name: str, player_name: str) -> bool:
    return bool(_words(hero_name)) and _words(hero_name) == _words(player_name)


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))
