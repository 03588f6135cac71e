"""A battle's steps as people read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import msgspec

from battles.models import Battle
from battles.rules import ENGINE, Event
from battles.rules.events import Exchange, Hinted, Nudged, WaveEntered
from battles.wording.nudges import HINTS
from battles.wording.sentences import listed, sentence
from battles.wording.standing_in import STOOD_IN
from queries.prepared import Prepared
from tabletop.engine import Move
from tabletop.models.log import Step


class Typed(msgspec.Struct, frozen=True):
    owner: str
    purpose: str
    face: int


class StandIn(msgspec.Struct, frozen=True):
    """The site acted for a player, because their time ran out or the facilitator asked it to."""

    hero: str
    did: Literal["plan", "move", "die"]
    timed_out: bool


class Action(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a step stores as its action: a move, or "start", "bend" or "undo"."""

    kind: str
    args: tuple[int, ...] = ()
    picked: tuple[int, ...] = ()
    typed: tuple[Typed, ...] = ()
    # What the hero had planned, whatever they then did. An undo gives it back.
    plan: Move | None = None
    stand_in: StandIn | None = None


@dataclass(frozen=True)
class Entry:
    number: int
    action: Action
    events: tuple[Event, ...]
    undone: bool

    @property
    def exchange(self) -> Exchange | None:
        return next((event for event in self.events if isinstance(event, Exchange)), None)

    @property
    def lines(self) -> list[tuple[str, str]]:
        """Each sentence, after the kind of thing that it tells."""
        if self.action.kind == "undo":
            return [("Undo", "The facilitator takes back the last action.")]
        lines = [(event.kind, sentence(event)) for event in self.events]
        return [("StoodIn", self.stood_in), *lines] if self.action.stand_in else lines

    @property
    def stood_in(self) -> str:
        stand_in = self.action.stand_in
        return STOOD_IN[stand_in.did, stand_in.timed_out].format(hero=stand_in.hero) if stand_in else ""

    @property
    def text(self) -> str:
        return " ".join(line for _, line in self.lines)

    @property
    def typed(self) -> str:
        rolls = [f"{roll.face} for {roll.owner}’s {roll.purpose}" for roll in self.action.typed]
        return f"Typed in: {listed(rolls)}." if rolls else ""

    @property
    def story(self) -> str:
        return story_of(self.events)


def story_of(events: Sequence[Event]) -> str:
    """What there is to read out: a wave's story, a nudge's, or a hint."""
    return "\n\n".join(filter(None, map(_story, events)))


def _story(event: Event) -> str:
    if isinstance(event, Hinted):
        return HINTS[event.hint]
    return event.story if isinstance(event, WaveEntered | Nudged) else ""


@lru_cache(maxsize=16)
def _last_steps(count: int | None) -> Prepared[Step]:
    rows = Step.objects.order_by("-number").values_list("number", "action", "events")
    return Prepared(lambda game, last: rows.filter(game=game, number__lte=last)[:count])


def entries(battle: Battle, count: int | None = None) -> list[Entry]:
    """The last steps, or all of them, newest first."""
    found, standing_from = [], battle.last_step
    for number, stored, events in _last_steps(count).values(battle.game_id, battle.last_step):
        action = msgspec.json.decode(stored, type=Action)
        undone = number > standing_from and action.kind != "undo"
        found.append(Entry(number, action, tuple(ENGINE.load_events(events)), undone))
        if action.kind == "undo":
            standing_from = min(standing_from, action.args[0])
    return found


def standing_events(battle: Battle) -> list[Event]:
    """Every event that has not been undone, oldest first."""
    return [event for entry in reversed(entries(battle)) if not entry.undone for event in entry.events]
