from battles.admin import foes

__all__ = ["foes"]
