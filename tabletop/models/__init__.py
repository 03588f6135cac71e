from tabletop.models.log import Game, Step

__all__ = ["Game", "Step"]
