"""The live boards of a battle.

Drawing a board needs the moves, and a move publishes the boards, so each feed looks up its functions by
name when they are first wanted.
"""

from collections.abc import Callable
from typing import Any

from django.utils.module_loading import import_string

from battles.models import Battle
from tabletop.live import Feed


def _later(name: str) -> Callable[..., Any]:
    return lambda *args: import_string(f"battles.{name}")(*args)


# By battle: one board for facilitators, and one for everyone's phone.
CONSOLE = Feed("console", _later("screens.console.update"), _later("play.moves.play_foe"))
PHONES = Feed("phones", _later("screens.phone.update"), _later("play.moves.play_foe"))
# By projector.
PROJECTOR = Feed("projector", _later("screens.projector.update"), _later("screens.projector.advance"))
# By workshop: it calls waiting phones to their battle.
MUSTER = Feed("muster", _later("screens.muster.update"))


def publish(battle: Battle) -> None:
    PHONES.publish(battle.pk)
    if battle.projector_id:
        PROJECTOR.publish(battle.projector_id)
        CONSOLE.publish(battle.pk)
