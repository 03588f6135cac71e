"""Evaluations, kept without names.

Answers are added into a tally as they arrive and are never stored one by one. A facilitator can see who
has evaluated, so a chart that moved after each arrival would give that person away. New answers
therefore stay sealed until there are three of them, and join the shown tally together. Anyone may skip a
statement, so each statement's answers also wait until there are three of those.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from crystals.models import EvaluationTally
from crystals.models.evaluations import Tally
from crystals.statements import STATEMENTS as STATEMENTS
from crystals.statements import keyed, statements_in
from crystals.syllabus import syllabus_of
from workshops.models import Topic

FEWEST_SHOWN = 3
SCALE = ("Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree")
QUESTIONS = {"keep": "What worked for you?", "change": "What would you change?"}


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    percent: int


@dataclass(frozen=True)
class Chart:
    statement: str
    bars: list[Bar]
    agreed: int
    answered: int


@dataclass(frozen=True)
class Results:
    shown: int
    sealed: int
    charts: list[Chart]
    comments: list[tuple[str, list[str]]]
    # Statements with too few answers to chart.
    held_back: Sequence[str] = ()

    @property
    def needed(self) -> int:
        """How many more must answer before the sealed ones are shown."""
        return FEWEST_SHOWN - self.sealed


def statements_of(workshop_id: int) -> dict[str, str]:
    """What the workshop's evaluations ask now, by key."""
    return keyed(statements_in(syllabus_of(workshop_id).evaluation_statements))


@transaction.atomic
def add(topic: Topic, answers: dict[str, Any]) -> None:
    """`answers` has 1 to 5 for any of the statements, and text for any of the questions."""
    _lock(topic)
    count_in(
        topic.evaluation_tallies.get_or_create(sealed=True)[0], statements_of(topic.workshop_id), answers
    )


def results(topic: Topic) -> Results:
    """What a facilitator may see. Asking unseals the new answers if there are enough."""
    syllabus = syllabus_of(topic.workshop_id)
    with transaction.atomic():
        _lock(topic)
        tallies = {tally.sealed: tally for tally in topic.evaluation_tallies.all()}
        sealed = tallies.get(True, EvaluationTally())
        shown = tallies.get(False, EvaluationTally(topic=topic, sealed=False))
        return open_tallies(
            sealed, shown, statements_in(syllabus.evaluation_statements), syllabus.former_statements
        )


def count_in(sealed: Tally, statements: Iterable[str], answers: dict[str, Any]) -> None:
    """Add one person's answers to a sealed tally. The caller holds its lock."""
    one = type(sealed)(
        count=1,
        scores={
            key: [int(answers[key] == score) for score in range(1, len(SCALE) + 1)]
            for key in statements
            if answers.get(key)
        },
        comments={key: [answers[key]] for key in QUESTIONS if answers.get(key)},
    )
    _pour(one, sealed)


def open_tallies(sealed: Tally, shown: Tally, asked: Sequence[str], former: Sequence[str]) -> Results:
    """Every page, report and export reads tallies through this. The caller holds their lock."""
    # Unsealing only when someone looks keeps the fourth and fifth answers from being left behind.
    if sealed.count >= FEWEST_SHOWN:
        _unseal(sealed, shown)
    # The first release unsealed thin statements too.
    charted = {key for key, counts in shown.scores.items() if sum(counts) >= FEWEST_SHOWN}
    return Results(
        shown.count,
        sealed.count,
        [_chart(text, shown.scores[key]) for key, text in keyed([*asked, *former]).items() if key in charted],
        [(text, shown.comments[key]) for key, text in QUESTIONS.items() if key in shown.comments],
        # Not only the answered ones: that list would tell what the latest person had answered.
        [text for key, text in keyed(asked).items() if key not in charted] if shown.count else [],
    )


def _unseal(sealed: Tally, shown: Tally) -> None:
    thin = {key: counts for key, counts in sealed.scores.items() if sum(counts) < FEWEST_SHOWN}
    sealed.scores = {key: counts for key, counts in sealed.scores.items() if key not in thin}
    _pour(sealed, shown)
    sealed.count, sealed.scores, sealed.comments = 0, thin, {}
    sealed.save()


def _lock(topic: Topic) -> None:
    Topic.objects.select_for_update(no_key=True).filter(pk=topic.pk).first()


def _pour(source: Tally, target: Tally) -> None:
    target.count += source.count
    for key, counts in source.scores.items():
        before = target.scores.get(key, [0] * len(SCALE))
        target.scores[key] = [old + new for old, new in zip(before, counts, strict=True)]
    for key, texts in source.comments.items():
        target.comments[key] = sorted(target.comments.get(key, []) + texts)
    # Even the order of the keys would say which question the first person skipped.
    target.scores = dict(sorted(target.scores.items()))
    target.comments = dict(sorted(target.comments.items()))
    target.save()


def _chart(statement: str, counts: list[int]) -> Chart:
    answered = sum(counts)
    bars = [Bar(label, n, round(100 * n / answered)) for label, n in zip(SCALE, counts, strict=True)]
    return Chart(statement, bars[::-1], sum(counts[-2:]), answered)
