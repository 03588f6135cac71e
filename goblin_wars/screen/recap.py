"""What happened to a player since their last decision. On a phone the log is too far down to be seen."""

from collections.abc import Sequence

from goblin_wars.rules import events as happened
from goblin_wars.rules.events import Event
from goblin_wars.rules.state import Phase
from goblin_wars.rules.view import View
from goblin_wars.screen.narration import narrate
from tabletop.games import Scene

# Each of these begins something that the events after it belong to.
OPENINGS = (happened.Attacked, happened.Challenged, happened.Tried, happened.Turned, happened.Passed)
# The dice are on the battlefield. The recap keeps to what came of them.
UNTOLD = (happened.Rolled, happened.Accepted, happened.Reshuffled, happened.Ended)


def recap(scene: Scene) -> str:
    view: View = scene.view
    # Skipping the recruiting is a decision that leaves no event.
    if view.seat is None or view.phase is Phase.OVER or (view.phase is Phase.ACT and view.turn == view.seat):
        return ""
    mine = [index for index, events in enumerate(scene.recent) if _mover(events) == view.seat]
    told, involved = [], False
    for index, events in enumerate(scene.recent):
        for event in events:
            if isinstance(event, OPENINGS):
                involved = _involves(event, view.seat)
            if involved and index >= max(mine, default=0) and not isinstance(event, UNTOLD):
                told.append(event)
    # The banner is already saying so.
    if told and isinstance(told[-1], happened.Challenged):
        told.pop()
    return " ".join(narrate(told, view, scene.names))


def _mover(events: Sequence[Event]) -> int | None:
    """Whose decision made this step: its first event is about them."""
    return next((seat for event in events if (seat := getattr(event, "seat", None)) is not None), None)


def _involves(opening: Event, seat: int) -> bool:
    match opening:
        case happened.Attacked(attacker, target) | happened.Challenged(attacker, target):
            return seat in (attacker, target)
        case happened.Tried(victim=victim):
            return victim == seat
    return False
