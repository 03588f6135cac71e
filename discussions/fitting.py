"""Which of a topic's questions there is time for."""

from django.db import transaction

from discussions.models import Question
from workshops.locks import lock_workshop
from workshops.models import Topic

# A seventh of the discussion goes to the battle's chart, which is five minutes of the usual 35.
DEBRIEF_SHARE = 7


@transaction.atomic
def fit_questions(topic: Topic, minutes_before: int, minutes: int) -> None:
    """A shorter discussion makes spares of the questions that do not fit, and a longer one takes them back.

    The closing commitment always stays, and so does the last question, which turns to people's own teaching.
    Of the others, the first that has evidence from the battle has the first claim on what time is left.
    """
    if not minutes or minutes == minutes_before:
        return
    lock_workshop(topic.workshop_id)
    questions = list(Question.objects.filter(topic=topic))
    if not (planned := [each for each in questions if not each.spare]):
        return
    is_longer = minutes > minutes_before
    # A spare that stands after the plan was written as one.
    candidates = questions[: questions.index(planned[-1]) + 1] if is_longer else planned
    kept = planned if is_longer else [each for each in planned if each.commitment or each == planned[-1]]
    shows_battle = next((each for each in candidates if each.evidence), None)
    for question in sorted(candidates, key=lambda each: each != shows_battle):
        taken = sum(each.minutes for each in kept)
        if question not in kept and taken + question.minutes <= minutes - minutes // DEBRIEF_SHARE:
            kept.append(question)
    for question in candidates:
        question.spare = question not in kept
    Question.objects.bulk_update(candidates, ["spare"])
