"""The contract that all three games keep. Forms, bots and validation share one list of choices."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from tabletop.dice import Dice

State = TypeVar("State")
Event = TypeVar("Event")
View = TypeVar("View")


class IllegalMove(Exception):
    """The rules do not allow this. The message is fit to show to the player."""


class Move(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: str
    args: tuple[int, ...] = ()
    picked: tuple[int, ...] = ()


class Choice(msgspec.Struct, frozen=True):
    """One thing a seat may do. With `options` it means: and pick `least` to `most` of these."""

    kind: str
    args: tuple[int, ...] = ()
    options: tuple[int, ...] = ()
    least: int = 0
    most: int = 0

    @property
    def key(self) -> str:
        """What a form sends to name this choice."""
        return ":".join([self.kind, *map(str, self.args)])

    def move(self, picked: Iterable[int] = ()) -> Move:
        return Move(self.kind, self.args, tuple(picked))

    def random_move(self, chance: random.Random) -> Move:
        """Any legal count, then any options for it."""
        return self.move(chance.sample(self.options, chance.randint(self.least, self.most)))


def check_move(choices: Sequence[Choice], move: Move) -> None:
    """Raise IllegalMove unless the move answers one of the choices."""
    choice = next((c for c in choices if c.kind == move.kind and c.args == move.args), None)
    if choice is None:
        raise IllegalMove("That move is not open right now.")
    picked = set(move.picked)
    if len(picked) != len(move.picked) or not picked.issubset(choice.options):
        raise IllegalMove("Pick only from those offered, and each one once.")
    if not choice.least <= len(picked) <= choice.most:
        wanted = str(choice.most) if choice.least == choice.most else f"{choice.least} to {choice.most}"
        raise IllegalMove(f"Pick {wanted}. You picked {len(picked)}.")


def read_move(key: str, picked: Iterable[str] = ()) -> Move:
    """The move that a form sent as a choice's key and the options ticked."""
    kind, *args = key.split(":")
    try:
        return Move(kind, tuple(map(int, args)), tuple(map(int, picked)))
    except ValueError:
        raise IllegalMove("That move could not be read. Reload the page and try again.") from None


@dataclass(frozen=True)
class Engine(Generic[State, Event, View]):
    """A game's rules. Each game also has a `start` of its own, as their set-ups differ."""

    name: str
    state_type: type[State]
    # A union of tagged structs, so it has no narrower static type.
    event_type: Any
    # Whose decision it is, which may not be whose turn. None once the game is over.
    decider: Callable[[State], int | None]
    choices: Callable[[State], list[Choice]]
    # Refuses an illegal move, and leaves the state that it is given unchanged.
    apply: Callable[[State, Move, Dice], tuple[State, list[Event]]]
    # What a seat may know. None stands for someone who only watches.
    view: Callable[[State, int | None], View]
    # For each older format, what turns a stored state into the next format.
    upgrades: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = field(default_factory=dict)

    @property
    def format(self) -> int:
        return len(self.upgrades) + 1

    def dump_state(self, state: State) -> str:
        return msgspec.json.encode({"format": self.format, "state": state}).decode()

    def load_state(self, text: str) -> State:
        saved = msgspec.json.decode(text)
        if saved["format"] > self.format:
            raise ValueError(f"This game was saved in format {saved['format']}, by a newer GOBLIN.")
        state = saved["state"]
        for older in range(saved["format"], self.format):
            state = self.upgrades[older](state)
        return msgspec.convert(state, self.state_type, str_keys=True)

    def load_events(self, text: str) -> list[Event]:
        return self._events.decode(text)

    @cached_property
    def _events(self) -> msgspec.json.Decoder[list[Event]]:
        """Working out a union of events takes longer than reading a step's."""
        events: Any = list
        return msgspec.json.Decoder(events[self.event_type])
