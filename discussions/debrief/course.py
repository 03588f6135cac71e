"""A battle from its first step to its last, as it stands once the undone steps are left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from battles.models import Battle
from battles.play.log import entries
from battles.rules import ENGINE, BattleState, Event, Fighter
from battles.rules import events as e
from tabletop.models.log import Step

Kind = TypeVar("Kind", bound=e.Happening)


@dataclass(frozen=True)
class Beat:
    """One step, and how things stood after it."""

    number: int
    # The round in which it was taken, though it may have begun the next.
    round: int
    events: tuple[Event, ...]
    party_health: int
    # Of the foes on the field. A wave counts from when it enters.
    foes_health: int
    foes: tuple[int, ...]


@dataclass(frozen=True)
class Course:
    beats: tuple[Beat, ...]
    # Everyone who entered, by id, as they ended.
    fighters: tuple[Fighter, ...]

    def every(self, kind: type[Kind]) -> Iterator[tuple[Beat, Kind]]:
        return ((beat, event) for beat in self.beats for event in beat.events if isinstance(event, kind))

    def attacks(self) -> Iterator[tuple[Beat, e.Struck]]:
        """The heroes' own."""
        return (each for each in self.every(e.Struck) if self.fighters[each[1].actor.id].hero)


def course_of(battle: Battle) -> Course:
    # A deleted battle's id can be given to another, but not its starting time too.
    return _course(battle, battle.started_at, battle.revision)


# The projector is drawn again for every answer, and a hall has many battles.
@lru_cache(maxsize=128)
def _course(battle: Battle, *edition: object) -> Course:
    standing = [each for each in reversed(entries(battle)) if not each.undone and each.action.kind != "undo"]
    states = dict(Step.objects.filter(game=battle.game_id).values_list("number", "state"))
    beats, round_ = [], 1
    for entry in standing:
        state = ENGINE.load_state(states[entry.number])
        foes = tuple(foe.id for foe in state.side(hero=False))
        beats.append(
            Beat(entry.number, round_, entry.events, _health(state, True), _health(state, False), foes)
        )
        round_ = state.round
    return Course(tuple(beats), tuple(state.fighters))


def _health(state: BattleState, hero: bool) -> int:
    return sum(fighter.health for fighter in state.side(hero))
