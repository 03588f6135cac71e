"""A short survey before the workshop and the same after it, kept without names as evaluations are."""

from typing import Any

from django.db import transaction

from crystals.evaluations import Results, count_in, open_tallies
from crystals.models import Survey, SurveyTally
from crystals.statements import keyed, statements_in
from crystals.syllabus import syllabus_of
from workshops.locks import lock_workshop
from workshops.models import Membership, Workshop


def statements_of(workshop_id: int) -> dict[str, str]:
    return keyed(statements_in(syllabus_of(workshop_id).confidence_statements))


@transaction.atomic
def answer(membership: Membership, survey: Survey, answers: dict[str, Any]) -> None:
    """Only a person's first answers count."""
    lock_workshop(membership.workshop_id)
    if membership.surveys_taken.get_or_create(survey=survey)[1]:
        sealed = membership.workshop.survey_tallies.get_or_create(survey=survey, sealed=True)[0]
        count_in(sealed, statements_of(membership.workshop_id), answers)


@transaction.atomic
def results(workshop: Workshop, survey: Survey) -> Results:
    lock_workshop(workshop.pk)
    syllabus = syllabus_of(workshop.pk)
    tallies = {tally.sealed: tally for tally in workshop.survey_tallies.filter(survey=survey)}
    sealed = tallies.get(True, SurveyTally())
    shown = tallies.get(False, SurveyTally(workshop=workshop, survey=survey, sealed=False))
    return open_tallies(
        sealed, shown, statements_in(syllabus.confidence_statements), syllabus.former_statements
    )
