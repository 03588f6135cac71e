from battles.models.battles import Battle, BattleHero, Projector
from battles.models.encounters import Encounter, EncounterFoe, Wave
from battles.models.foes import Foe
from battles.models.rethinks import Rethink

__all__ = [
    "Battle",
    "BattleHero",
    "Projector",
    "Encounter",
    "EncounterFoe",
    "Foe",
    "Rethink",
    "Wave",
]
