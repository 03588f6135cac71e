"""The starter classes, foes and encounters as line-ups, for the battle benchmarks. No database is needed."""

from msgspec.structs import replace

from battles.content.foes import starter_foes
from battles.forecast.lifting import raised
from battles.rules import Entrant, Group, Wave
from campaigns.outline import EncounterOutline, FoeOutline
from characters.content import StarterClass
from characters.rules.ratings import Rating


def hero(starter: StarterClass, level: int) -> Entrant:
    """A hero whose crystals are spread evenly, as homework and wins spread them."""
    return raised(Entrant(starter.name, starter.ratings, tuple(starter.skills.values())), level)


def group(outline: FoeOutline) -> Group:
    card = next(foe for foe in starter_foes() if foe.key == outline.foe)
    changes = {name.value: getattr(outline, name) for name in Rating if getattr(outline, name) is not None}
    ratings = replace(card.ratings, **changes)
    foe = Entrant(
        card.name,
        ratings,
        tuple(card.skills.values()),
        outline.health or card.health,
        kind=card.rank,
        boss=card.rank == "boss",
    )
    return Group(foe, outline.count)


def waves(encounter: EncounterOutline) -> tuple[Wave, ...]:
    return tuple(Wave(tuple(map(group, wave.foes)), wave.round) for wave in encounter.waves)
