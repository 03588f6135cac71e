from battles.models.campaigns import Campaign, CampaignFoe
from battles.models.encounters import Encounter, EncounterFoe, Wave
from battles.models.foes import Foe
from battles.models.runs import Scene, SessionRun

__all__ = [
    "Campaign",
    "CampaignFoe",
    "Encounter",
    "EncounterFoe",
    "Foe",
    "Scene",
    "SessionRun",
    "Wave",
]
