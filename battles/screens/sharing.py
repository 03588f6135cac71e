"""One action redraws several screens at the same moment. What they have in common is made once."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import RLock
from typing import Any, TypeVar

from battles.models import Battle

T = TypeVar("T")


@lru_cache(maxsize=64)
def _shelf(*revision: object) -> tuple["RLock", dict[object, Any]]:
    return RLock(), {}


def once_a_revision(make: Callable[[Battle], T]) -> Callable[[Battle], T]:
    """For what follows from a committed revision of a battle alone. Nobody may change the result."""

    @wraps(make)
    def shared(battle: Battle) -> T:
        # A deleted battle's id can be given to another, but not its starting time too.
        lock, made = _shelf(battle.pk, battle.started_at, battle.revision, battle.planning_revision)
        with lock:
            if make not in made:
                made[make] = make(battle)
            return made[make]

    return shared
