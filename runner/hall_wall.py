"""The whole hall on one projector."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import Any

from battles.models import Battle
from runner.hall import standings

WALL = "runner/hall/_wall.html"
# Past this many parties the heroes' pictures are too small to know, and give their room to the words.
MOST_PICTURED = 16


def wall_context(battles: Sequence[Battle]) -> dict[str, Any]:
    parties = standings(battles)
    live = [party for party in parties if party.is_live]
    awaits_start = bool(live) and all(party.timing.awaits_start for party in live)
    return {
        "parties": parties,
        "topic": battles[0].topic,
        "awaits_start": awaits_start,
        "paused": live and not any(party.is_playing for party in live),
        "is_crowded": len(parties) > MOST_PICTURED,
        "columns": _columns(len(parties), awaits_start),
    }


def _columns(parties: int, lists_names: bool) -> int:
    """As many as make the cards fill a wide screen, with no row much shorter than the rest."""
    most = ceil(sqrt(parties * (2.2 if lists_names else 1.5)))
    return ceil(parties / ceil(parties / most)) if parties else 1
