from tabletop.models.log import Game, Step
from tabletop.models.tables import Seat, Table

__all__ = ["Game", "Seat", "Step", "Table"]
