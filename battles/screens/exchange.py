"""One exchange laid out for the eye: who rolled what, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from battles.play.log import Entry
from battles.rules import Fighter
from battles.rules import events as e
from battles.wording.sentences import listed, sentence


@dataclass(frozen=True)
class Side:
    id: int
    name: str
    art: str
    hero: bool
    score: e.Score | None = None
    outcome: str = ""
    # What floats up from its card, such as "−8".
    change: str = ""

    @property
    def bonus(self) -> str:
        amount = self.score.bonus if self.score else 0
        return f"{'+' if amount > 0 else '−'} {abs(amount)}" if amount else ""

    @property
    def note(self) -> str:
        if self.score is None:
            return ""
        rerolls = [f"{first} rolled again for {second}" for first, second in self.score.rerolls]
        return "Frozen" if self.score.frozen else ", ".join([*self.score.helps, *rerolls])


@dataclass(frozen=True)
class ExchangeView:
    number: int
    title: str
    # "harm", "heal", "frost" or "boon"
    tone: str
    actor: Side
    targets: tuple[Side, ...]
    # With one target: its outcome in large, and the sum behind it.
    verdict: str = ""
    working: str = ""
    aftermath: str = ""

    @property
    def sides(self) -> tuple[Side, ...]:
        return self.actor, *self.targets


def exchange_view(entry: Entry, fighters: Sequence[Fighter]) -> ExchangeView:
    def side(who: e.Who, score: e.Score | None = None, outcome: str = "", change: str = "") -> Side:
        fighter = fighters[who.id]
        return Side(who.id, who.name, fighter.art, fighter.hero, score, outcome, change)

    event, working = entry.exchange, ""
    match event:
        case e.Struck():
            tone, actor = "harm", side(event.actor, event.score)
            targets = [side(b.target, b.defense, f"{b.damage} damage", f"−{b.damage}") for b in event.blows]
            attack, defense = event.score.total, event.blows[0].defense.total
            working = f"{attack} − {defense}" if attack > defense else "Blocked, but every blow does 1"
        case e.Healed():
            tone, actor = "heal", side(event.actor, event.score)
            targets = [side(m.target, None, f"{m.applied} healed", f"+{m.applied}") for m in event.mends]
            working = "Healing stops at full health" if event.mends[0].applied < event.score.total else ""
        case e.Chilled():
            tone, actor = "frost", side(event.actor, event.score)
            targets = [side(c.target, c.defense, "Frozen" if c.frozen else "Resisted") for c in event.chills]
            beats = "beats" if event.chills[0].frozen else "does not beat"
            working = f"{event.score.total} {beats} {event.chills[0].defense.total}"
        case e.Used() | e.Helped():
            tone, actor, targets, working = "boon", side(event.actor), [], sentence(event)
        case _:
            raise ValueError("This step has no exchange.")
    if isinstance(event, e.Helped):
        title = f"{actor.name} helps {event.target.name}"
    elif event.skill:
        title = f"{actor.name} uses {event.skill}"
    else:
        title = f"{actor.name} attacks {listed(target.name for target in targets)}"
    aftermath = " ".join(sentence(other) for other in entry.events if other is not event)
    shown = ExchangeView(entry.number, title, tone, actor, tuple(targets), aftermath=aftermath)
    if len(targets) > 1:
        return shown
    return replace(shown, verdict=targets[0].outcome if targets else event.skill, working=working)
