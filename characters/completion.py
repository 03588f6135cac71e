"""How near someone is to completing a workshop."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.grid import Row
from crystals.assignments import offered_in
from crystals.models import Syllabus
from workshops.models import Topic


@dataclass(frozen=True)
class Requirement:
    sessions: int
    activities: int

    @classmethod
    def of(cls, syllabus: Syllabus, topics: Sequence[Topic]) -> "Requirement":
        """Never more than the workshop has to offer."""
        offered = sum(len(offered_in(topic)) for topic in topics)
        return cls(
            min(syllabus.sessions_to_complete, len(topics)), min(syllabus.activities_to_complete, offered)
        )

    def __bool__(self) -> bool:
        return bool(self.sessions or self.activities)

    def is_met_by(self, row: Row) -> bool:
        return (
            has_joined(row)
            and row.sessions_attended >= self.sessions
            and row.activities_done >= self.activities
        )


def has_joined(row: Row) -> bool:
    """An invitation that was never taken up leaves a place with no account, and nothing done in it."""
    return bool(row.membership.user_id or row.hero or row.sessions_attended or row.activities_done)
