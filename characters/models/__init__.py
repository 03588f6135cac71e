from characters.models.character import Character
from characters.models.classes import CharacterClass
from characters.models.skills import Skill

__all__ = ["Character", "CharacterClass", "Skill"]
