"""How a battle went, as the few moments that someone who was there would retell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from battles.play.log import Entry
from battles.rules import Fighter, Result
from battles.rules import events as e
from battles.screens.notices import leader_of, roll_call
from battles.wording.nudges import nudge_label
from battles.wording.sentences import nudge_effect, sentence

# A hero who is left with this share of their health, or less, has had a close call.
CLOSE_CALL = 0.25


class Weight(IntEnum):
    """Which moments are kept when there is room for only a few."""

    PASSING = 1
    NOTABLE = 2
    STRIKING = 3
    FRAMING = 4


@dataclass(frozen=True)
class Highlight:
    round: int
    title: str
    text: str
    art: str
    weight: Weight


@dataclass(frozen=True)
class _Hit:
    actor: Fighter
    target: Fighter
    blow: e.Blow


def highlights(log: Sequence[Entry], fighters: Sequence[Fighter]) -> list[Highlight]:
    """In order, from the whole log. What was undone did not happen."""
    events = [event for entry in reversed(log) if not entry.undone for event in entry.events]
    hits = {
        place: [_Hit(fighters[event.actor.id], fighters[blow.target.id], blow) for blow in event.blows]
        for place, event in enumerate(events)
        if isinstance(event, e.Struck)
    }
    every = [hit for struck in hits.values() for hit in struck]
    by_heroes = [hit for hit in every if hit.actor.hero]
    scares = [hit for hit in every if hit.target.hero and 0 < _share_left(hit) <= CLOSE_CALL]
    mightiest = max(by_heroes, key=lambda hit: hit.blow.damage, default=None)
    closest = min((hit for hit in scares if hit.target.health), key=_share_left, default=None)
    last = every[-1] if every and _was_ended_by_a_blow(log) else None

    found: list[Highlight] = []
    round_ = 1
    for place, event in enumerate(events):
        if isinstance(event, e.RoundBegan):
            round_ = event.round
        for hit in hits.get(place, ()):
            found += _of_hit(round_, hit, hit is last, hit is mightiest, hit is closest)
        found += _of_event(round_, event, fighters)
    return found


def most_telling(found: Sequence[Highlight], count: int) -> list[Highlight]:
    """Still in order. A second of one sort gives way to a first of any other."""

    def worth(place: int) -> tuple[bool, int]:
        is_first = all(other.title != found[place].title for other in found[:place])
        return is_first, found[place].weight

    return [found[place] for place in sorted(sorted(range(len(found)), key=worth, reverse=True)[:count])]


def _was_ended_by_a_blow(log: Sequence[Entry]) -> bool:
    """Not so if a bend ended it, if its result was overruled, or if a second chance reopened it."""
    for entry in (entry for entry in log if not entry.undone):
        if any(isinstance(event, e.Ended | e.Declared) for event in entry.events):
            return isinstance(entry.exchange, e.Struck)
    return False


def _share_left(hit: _Hit) -> float:
    return hit.blow.health / hit.target.full_health


def _of_hit(round_: int, hit: _Hit, last: bool, mightiest: bool, closest: bool) -> Iterator[Highlight]:
    actor, target, blow = hit.actor, hit.target, hit.blow
    if last and actor.hero:
        text = f"{actor.name} brought down {target.name}, and the field was won."
        yield Highlight(round_, "The last blow", text, actor.art, Weight.FRAMING)
    elif last:
        text = f"{target.name} held out to the end, and fell to {actor.name}."
        yield Highlight(round_, "The last stand", text, target.art, Weight.FRAMING)
    elif target.boss and not blow.health:
        text = f"{actor.name} brought down {target.name}."
        yield Highlight(round_, "A boss falls", text, target.art, Weight.STRIKING)
    elif mightiest:
        text = f"{actor.name} hit {target.name} for {blow.damage}."
        yield Highlight(round_, "The mightiest blow", text, actor.art, Weight.STRIKING)
    elif closest:
        text = f"{target.name} was down to {blow.health} health, and lived to tell of it."
        yield Highlight(round_, "A close call", text, target.art, Weight.NOTABLE)
    elif target.hero and not blow.health:
        text = f"{actor.name} knocked {target.name} down."
        yield Highlight(round_, "A hero falls", text, target.art, Weight.NOTABLE)


def _of_event(round_: int, event: e.Event, fighters: Sequence[Fighter]) -> Iterator[Highlight]:
    match event:
        case e.WaveEntered() if event.foes:
            foes = [fighters[foe.id] for foe in event.foes]
            leader = leader_of(foes)
            if event.cause == "start":
                text = f"The party faced {roll_call(foes)}."
                yield Highlight(round_, "It began", text, leader.art, Weight.FRAMING)
            else:
                weight = Weight.STRIKING if leader.boss else Weight.NOTABLE
                yield Highlight(round_, "A new wave", f"In came {roll_call(foes)}.", leader.art, weight)
        case e.Nudged():
            text, art = event.story or nudge_effect(event), fighters[event.fighters[0].id].art
            yield Highlight(round_, nudge_label(event), text, art, Weight.PASSING)
        case e.GotUp():
            text = f"{event.fighter.name} got up to try again."
            yield Highlight(round_, "A second chance", text, fighters[event.fighter.id].art, Weight.STRIKING)
        case e.Declared(result=Result.TIME):
            foes = [fighter for fighter in fighters if not fighter.hero]
            text = f"Foes beaten by then: {sum(not foe.health for foe in foes)} of {len(foes)}."
            yield Highlight(round_, "Time was called", text, foes[-1].art, Weight.FRAMING)
        case e.Declared():
            side = next(f for f in fighters if f.hero is (event.result is Result.WON))
            yield Highlight(round_, "It was decided", sentence(event), side.art, Weight.FRAMING)
