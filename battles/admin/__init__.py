from battles.admin import campaigns, foes

__all__ = ["campaigns", "foes"]
