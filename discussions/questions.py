"""Changes to a topic's questions.

`Topic.questions` holds their texts, one a line, for the topic's own form. Everything here keeps it so.
"""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

import msgspec
from django.db import transaction

from discussions.limits import MAX_QUESTIONS
from discussions.models import Question
from discussions.outline import QuestionOutline, lines_of
from workshops.locks import lock_workshop
from workshops.models import Topic
from workshops.refusals import Refused, Stale


def outline_question(question: Question) -> QuestionOutline:
    columns = {name: getattr(question, name) for name in QuestionOutline.__struct_fields__}
    return msgspec.convert(columns | {"evidence": question.evidence or None}, QuestionOutline)


def _columns(outline: QuestionOutline) -> dict[str, Any]:
    return msgspec.structs.asdict(outline) | {
        "text": " ".join(outline.text.strip().splitlines()),
        "evidence": outline.evidence or "",
        "options": list(outline.options),
    }


def _text_of(questions: Iterable[Question]) -> str:
    return "\n".join(question.text for question in questions)


def _arrange(topic: Topic, questions: Sequence[Question]) -> None:
    """Make these the topic's questions, in this order. What the room said to any other is kept."""
    for position, question in enumerate(questions, start=1):
        question.position = position
    stored = [question for question in questions if question.pk]
    topic.discussion_questions.exclude(pk__in=[question.pk for question in stored]).delete()
    Question.objects.bulk_update(stored, ["position", "text"])
    Question.objects.bulk_create(question for question in questions if not question.pk)
    topic.questions = _text_of(questions)
    Topic.objects.filter(pk=topic.pk).update(questions=topic.questions)


def _locked_questions(topic: Topic) -> list[Question]:
    lock_workshop(topic.workshop_id)
    return list(Question.objects.filter(topic=topic))


def fill_topic(topic: Topic, outlines: Iterable[QuestionOutline]) -> None:
    """Give a new topic these questions, and after them its own lines as talking questions."""
    talking = map(QuestionOutline, lines_of(topic.questions))
    _arrange(topic, [Question(topic=topic, **_columns(each)) for each in (*outlines, *talking)])


@transaction.atomic
def follow_lines(topic: Topic) -> None:
    """Bring the questions into line with the topic's text. One that is moved or reworded keeps its form."""
    questions = _locked_questions(topic)
    text = Topic.objects.values_list("questions", flat=True).get(pk=topic.pk)
    if text == _text_of(questions):
        return
    unused: dict[str, list[Question]] = {}
    for question in questions:
        unused.setdefault(question.text, []).append(question)
    lines = [
        line for typed in text.splitlines() for line in ([typed] if typed in unused else lines_of(typed))
    ]
    same = [unused[line].pop(0) if unused.get(line) else None for line in lines]
    # Comparing every line with every other is slow, and only a question with settings has any to lose.
    rewordable = [
        q for rest in unused.values() for q in rest if outline_question(q) != QuestionOutline(q.text)
    ]
    arranged = []
    for line, found in zip(lines, same, strict=True):
        texts = [each.text for each in rewordable]
        if not found and (close := get_close_matches(line, texts, n=1)):
            found = rewordable.pop(texts.index(close[0]))
            found.text = line
        arranged.append(found or Question(topic=topic, text=line))
    _arrange(topic, arranged)


@transaction.atomic
def add_question(topic: Topic, outline: QuestionOutline, place: int | None = None) -> Question:
    """At the end, or with `place` questions before it. Adding the very same one again adds nothing."""
    questions = _locked_questions(topic)
    new = Question(topic=topic, **_columns(outline))
    if twin := next((q for q in questions if outline_question(q) == outline_question(new)), None):
        return twin
    if len(questions) >= MAX_QUESTIONS:
        raise Refused(f"A topic can have {MAX_QUESTIONS} questions. Delete one to make room for this.")
    questions.insert(len(questions) if place is None else place, new)
    _arrange(topic, questions)
    return new


@transaction.atomic
def change_question(question: Question, outline: QuestionOutline, replacing: QuestionOutline) -> None:
    stored = next((each for each in _locked_questions(question.topic) if each == question), None)
    if stored is None or outline_question(stored) not in (replacing, outline):
        raise Stale("Someone else changed this question just now. Save again to see how.")
    Question.objects.filter(pk=question.pk).update(**_columns(outline))
    _arrange(question.topic, _locked_questions(question.topic))


@transaction.atomic
def move_question(question: Question, number: int) -> None:
    """Make it the topic's nth question."""
    questions = _locked_questions(question.topic)
    if question in questions:
        moved = questions.pop(questions.index(question))
        questions.insert(max(0, min(number - 1, len(questions))), moved)
        _arrange(question.topic, questions)


@transaction.atomic
def delete_question(question: Question) -> None:
    _arrange(question.topic, [each for each in _locked_questions(question.topic) if each != question])
