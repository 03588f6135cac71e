"""Where one participant stands: their certificate, and the survey that they have yet to answer."""

from dataclasses import dataclass

from characters.completion import Requirement
from characters.grid import Row, grid_of
from crystals.models import Survey
from crystals.syllabus import syllabus_of
from runner.term import term_of
from workshops.models import Membership, Topic


@dataclass(frozen=True)
class Standing:
    topics: list[Topic]
    row: Row
    required: Requirement
    has_certificate: bool
    has_ended: bool
    # The survey that is open now, and whether they have answered it.
    survey: Survey | None
    has_answered: bool


def standing_of(participant: Membership) -> Standing:
    workshop = participant.workshop
    grid, syllabus, term = grid_of(workshop, only=participant), syllabus_of(workshop.pk), term_of(workshop)
    required = Requirement.of(syllabus, grid.topics)
    survey = None
    if syllabus.asks_confidence and not workshop.archived:
        survey = Survey.AFTER if term.has_ended else Survey.BEFORE if term.is_beginning else None
    return Standing(
        grid.topics,
        grid.rows[0],
        required,
        # Where joining is enough, there is nothing to certify until the workshop is over.
        required.is_met_by(grid.rows[0]) and (bool(required) or term.has_ended),
        term.has_ended,
        survey,
        participant.surveys_taken.filter(survey=survey).exists(),
    )
