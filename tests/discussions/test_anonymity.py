"""An anonymous answer can be matched to its writer by nothing that is stored."""

import io
import json
import logging
import zipfile

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from discussions.models import Answer, Asking, Vote
from goblin_site.merging.places import merge
from goblin_site.personal_data.deletion import delete_account
from goblin_site.personal_data.download import write_archive
from tests.discussions.room import ANONYMOUS, NAMED, Sitting
from tests.workshops.factories import MembershipFactory


def every_row():
    """All but the answers' random ids, in the order in which the database keeps them."""
    rows = {model._meta.label: list(model._base_manager.order_by().values()) for model in apps.get_models()}
    rows["discussions.Answer"] = [row | {"id": None} for row in Answer.objects.order_by("text").values()]
    return rows


def download(person):
    file = io.BytesIO()
    write_archive(person.user, file)
    return json.loads(zipfile.ZipFile(file).read("data.json"))["workshops"][0]


def test_the_database_is_the_same_whoever_wrote_which_and_whoever_came_first(cast):
    sitting = Sitting(cast, ANONYMOUS)
    people = [cast.participant, cast.classmate]
    for person in people:
        sitting.phone(person)
    databases = []
    for first, second in (people, people[::-1]):
        with transaction.atomic():
            sitting.answer(first, text="At the troll"), sitting.answer(second, text="Never")
            databases.append(every_row())
            transaction.set_rollback(True)
    assert databases[0] == databases[1] and len(databases[0]["discussions.Answer"]) == 2


def test_ids_say_nothing_of_the_order_of_arrival(cast):
    asking = Sitting(cast, ANONYMOUS).asking
    ids = [asking.answers.create(text="Words").pk for _ in range(20)]
    assert ids != sorted(ids)


def test_answering_writes_no_row_of_the_writers_and_logs_no_words(cast, caplog):
    sitting = Sitting(cast, ANONYMOUS)
    sitting.phone(cast.participant)
    with caplog.at_level(logging.DEBUG), CaptureQueriesContext(connection) as queries:
        sitting.answer(cast.participant, text="At the troll")
    written = {q["sql"].split('"')[1] for q in queries if q["sql"].startswith(("INSERT", "UPDATE"))}
    assert written == {"discussions_answer", "discussions_asking", "discussions_discussion"}
    assert "At the troll" not in caplog.text


def test_each_person_still_answers_once(cast):
    sitting = Sitting(cast, ANONYMOUS)
    sitting.answer(cast.participant, text="At the troll")
    refusal = sitting.answer(cast.participant, text="From another tab")
    assert refusal.status_code == 409 and "From another tab" in refusal.text
    assert Answer.objects.get().text == "At the troll"


def test_a_merge_does_not_give_a_second_answer(cast):
    sitting = Sitting(cast, ANONYMOUS)
    walk_in = MembershipFactory(workshop=cast.workshop, user=None)
    Asking.objects.update(answered_by=[walk_in.pk, cast.participant.pk])
    kept = merge(walk_in, cast.participant)
    assert sitting.asking.answered_by == [kept.pk]


@pytest.mark.parametrize(("question", "is_theirs"), [(NAMED, True), (ANONYMOUS, False)])
def test_only_a_named_answer_is_downloaded_and_deleted_with_its_writer(cast, question, is_theirs):
    sitting = Sitting(cast, question)
    sitting.answer(cast.participant, text="At the troll")
    sitting.move("reveal")
    sitting.send(cast.participant, "upvote", up=Answer.objects.get().pk)
    data = download(cast.participant)
    assert ("At the troll" in json.dumps(data)) == is_theirs and len(data["upvotes"]) == 1
    assert data["answered_anonymously"] == ([] if is_theirs else [question.text])
    delete_account(cast.participant.user)
    assert Answer.objects.exists() != is_theirs
    assert not Vote.objects.exists() and sitting.asking.answered_by == []
