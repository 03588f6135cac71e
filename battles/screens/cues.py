"""What the projector acts out. The page shows the battle as it stands, and cues only add the motion."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from battles.play.log import Entry
from battles.rules import events as e
from characters.rules.abilities import Effect

_CHANGES = {"fell": "fall", "hid": "hide", "thawed": "thaw"}
_CONDITIONS = {("frozen", True): "freeze", ("frozen", False): "thaw", ("hidden", True): "hide"}


class Cue(NamedTuple):
    """`kind` names an effect in effects.js, and a sound in sound.js."""

    step: int
    kind: str
    targets: list[int]
    actor: int | None = None


def on_show(log: Sequence[Entry]) -> list[Entry]:
    """The last exchange and the steps since, oldest first, as two can reach a screen in one update."""
    shown: list[Entry] = []
    for entry in log:
        if entry.action.kind == "undo":
            break
        shown.insert(0, entry)
        if entry.exchange:
            break
    return shown


def cues_of(entries: Iterable[Entry]) -> list[Cue]:
    return [cue for entry in entries for event in entry.events for cue in _cues(entry.number, event)]


def _ids(fighters: Iterable[e.Who]) -> list[int]:
    return [fighter.id for fighter in fighters]


def _cues(step: int, event: e.Event) -> Iterator[Cue]:
    match event:
        case e.Struck():
            kind = "spell" if event.score.rating == "magic" else "strike"
            yield Cue(step, kind, _ids(blow.target for blow in event.blows), event.actor.id)
            if blocked := _ids(blow.target for blow in event.blows if event.bounced(blow)):
                yield Cue(step, "block", blocked)
        case e.Healed():
            yield Cue(step, "heal", _ids(mend.target for mend in event.mends), event.actor.id)
        case e.Chilled():
            yield Cue(step, "frost", _ids(chill.target for chill in event.chills), event.actor.id)
            if frozen := _ids(chill.target for chill in event.chills if chill.frozen):
                yield Cue(step, "freeze", frozen)
        case e.Used() if event.ability.effect is Effect.HIDE:
            yield Cue(step, "hide", _ids(event.targets))
        case e.Used():
            yield Cue(step, "boon", _ids(event.targets), event.actor.id)
        case e.Helped():
            yield Cue(step, "boon", [event.target.id], event.actor.id)
        case e.Recovered():
            yield Cue(step, "regain", _ids(mend.target for mend in event.mends))
        case e.Changed() if event.change in _CHANGES:
            yield Cue(step, _CHANGES[event.change], [event.fighter.id])
        case e.ConditionSet() if (event.condition, event.on) in _CONDITIONS:
            yield Cue(step, _CONDITIONS[event.condition, event.on], [event.fighter.id])
        case e.GotUp():
            yield Cue(step, "helped_up", [event.fighter.id])
        case e.WaveEntered() if event.foes:
            yield Cue(step, "enter", _ids(event.foes))
        case e.FighterBent(bend="added"):
            yield Cue(step, "enter", [event.fighter.id])
        case e.Nudged():
            yield Cue(step, event.nudge.value, _ids(event.fighters))
        case e.Hinted():
            yield Cue(step, "hint", [])
        case e.Ended() | e.Declared():
            yield Cue(step, event.result.value, [])
