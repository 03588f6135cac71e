from battles.models.battles import Battle, BattleHero, Projector
from battles.models.campaigns import Campaign, CampaignFoe
from battles.models.encounters import Encounter, EncounterFoe, Wave
from battles.models.foes import Foe
from battles.models.runs import Scene, SessionRun

__all__ = [
    "Battle",
    "BattleHero",
    "Projector",
    "Campaign",
    "CampaignFoe",
    "Encounter",
    "EncounterFoe",
    "Foe",
    "Scene",
    "SessionRun",
    "Wave",
]
