from battles.models.foes import Foe

__all__ = ["Foe"]
