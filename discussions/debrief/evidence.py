"""A question's evidence, with a session's parties side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from discussions.debrief import findings, totals
from discussions.debrief.parties import Party
from discussions.kinds import Evidence

# With more parties than this, a screen gives the total, and only the main figure of each.
MOST_IN_FULL = 3
NO_BATTLE = "No battle has been fought in this session, so there is nothing to count."


class Finding(Protocol):
    @property
    def lines(self) -> list[str]:
        """The same in plain sentences."""


class Source(NamedTuple):
    find: Callable[[Party], Finding | None]
    add_up: Callable[[Sequence[Any]], str]
    # What is said in its place when no party has any. It leaves the room something to talk about.
    instead: str


SOURCES = {
    Evidence.TARGETS: Source(
        findings.targets,
        totals.targets,
        "No hero aimed a blow at a single foe. What did the party do instead?",
    ),
    Evidence.BOUNCES: Source(
        findings.bounces, totals.bounces, "No hero struck a blow, so none could bounce off."
    ),
    Evidence.RETHINKS: Source(
        findings.rethinks,
        totals.rethinks,
        "Nobody took a second chance. If you had, what would you have done differently?",
    ),
    Evidence.PREDICTIONS: Source(
        findings.predictions,
        totals.predictions,
        "No predictions were recorded. Which blow surprised you most?",
    ),
    Evidence.LEADERBOARD: Source(
        findings.leaderboard,
        totals.leaderboard,
        "No blow was struck under a leaderboard. Whom would you have attacked for points?",
    ),
    Evidence.NUDGES: Source(
        findings.nudges,
        totals.nudges,
        "The site made no nudges and gave no hints. Would you have wanted any?",
    ),
}


@dataclass(frozen=True)
class Exhibit:
    kind: Evidence
    # Empty if no party has anything to show.
    panels: tuple[tuple[Party, Finding | None], ...]
    instead: str

    @property
    def template(self) -> str:
        return f"discussions/debrief/_{self.kind.value}.html"

    @property
    def is_crowded(self) -> bool:
        return len(self.panels) > MOST_IN_FULL

    @property
    def in_all(self) -> str:
        return SOURCES[self.kind].add_up([finding for _, finding in self.panels if finding])


def exhibit_of(kind: Evidence, parties: Sequence[Party]) -> Exhibit:
    source = SOURCES[kind]
    panels = tuple((party, source.find(party)) for party in parties)
    shown = panels if any(finding for _, finding in panels) else ()
    return Exhibit(kind, shown, source.instead if parties else NO_BATTLE)
