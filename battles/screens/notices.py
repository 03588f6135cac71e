"""What the projector says of a step besides its sum: a herald's banner, or one quiet line."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from battles.play.log import Entry
from battles.rules import Fighter
from battles.rules import events as e
from battles.rules.state import NudgeKind
from battles.wording.nudges import HINTS, nudge_label
from battles.wording.sentences import listed, nudge_effect, sentence

_NUDGE_ICONS = {
    NudgeKind.REINFORCEMENTS: "swords",
    NudgeKind.FLEES: "footprints",
    NudgeKind.TIRES: "moon",
    NudgeKind.CRACKS: "shield-off",
    NudgeKind.ENRAGED: "flame",
    NudgeKind.BREATH: "wind",
    NudgeKind.HELPED_UP: "hand-helping",
}


@dataclass(frozen=True)
class Herald:
    step: int
    # "threat", "relief" or "advice"
    mood: str
    icon: str
    title: str
    text: str
    detail: str = ""
    # A wave has a story besides. The others are their own.
    is_wave: bool = False


def herald_of(entry: Entry, fighters: Sequence[Fighter]) -> Herald | None:
    for event in reversed(entry.events):
        match event:
            case e.WaveEntered() if event.foes:
                foes = [fighters[foe.id] for foe in event.foes]
                return Herald(
                    entry.number, "threat", "swords", _wave_title(event, foes), roll_call(foes), is_wave=True
                )
            case e.Nudged():
                mood = "relief" if event.nudge.eases else "threat"
                icon, title = _NUDGE_ICONS[event.nudge], nudge_label(event)
                return Herald(entry.number, mood, icon, title, event.story, _effect(event))
            case e.Hinted():
                return Herald(entry.number, "advice", "lightbulb", "A hint", HINTS[event.hint])
            case e.GotUp():
                return Herald(entry.number, "relief", "hand-helping", "A second chance", sentence(event))
    return None


def leader_of(foes: Iterable[Fighter]) -> Fighter:
    """The one whose picture stands for a wave."""
    return max(foes, key=lambda foe: (foe.boss, foe.full_health))


def roll_call(foes: Iterable[Fighter]) -> str:
    """Such as "Bridge Troll and Ink Imp × 2"."""
    kinds = Counter(foe.card_name for foe in foes)
    return listed(f"{name} × {count}" if count > 1 else name for name, count in kinds.items())


def aside_of(entry: Entry) -> str:
    """What the room would otherwise miss: a turn that went by, or a bend of the facilitator's."""
    if entry.action.kind == "undo":
        return entry.text
    return " ".join(sentence(event) for event in entry.events if _is_aside(event))


def _is_aside(event: e.Event) -> bool:
    if isinstance(event, e.Changed):
        return event.change in ("lost_turn", "passed") or (event.change == "bloodied" and bool(event.skill))
    return isinstance(event, e.Bend) and not isinstance(event, e.Nudged | e.Hinted | e.GotUp | e.Declared)


def _wave_title(wave: e.WaveEntered, foes: Sequence[Fighter]) -> str:
    if wave.cause == "start":
        return "To battle!"
    return "A boss appears!" if any(foe.boss for foe in foes) else "A new wave!"


def _effect(nudge: e.Nudged) -> str:
    """A whole party's changes would fill the screen, and each is shown on its own figure."""
    if not nudge.changes and all(fighter.name in nudge.story for fighter in nudge.fighters):
        # The story has already said who comes or goes.
        return ""
    return nudge_effect(nudge) if len(nudge.changes) <= 2 else ""
