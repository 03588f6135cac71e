import random
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from battles.models import Battle
from discussions.groups import deal
from discussions.models import Question
from discussions.questions import delete_question
from discussions.results import results_of
from discussions.screens import own_context
from runner import stage
from runner.agenda import ScenePage
from runner.models import Scene, SessionRun
from runner.running import finish, go_to
from tests.discussions.room import ANONYMOUS, CHOICE, NAMED, SCALE, SPARE, TALK, Sitting
from tests.runner.halls import Hall, people_of
from tests.workshops.factories import MembershipFactory
from workshops.models import Attendance


def counts(sitting):
    return [[bar.count for bar in tally.bars] for tally in results_of(sitting.session)[0].tallies]


@pytest.mark.parametrize(
    ("question", "presses"),
    [
        (TALK, []),
        (NAMED, ["Show the answers"]),
        (SCALE, ["Show the answers"]),
        (replace(TALK, in_pairs=True), ["Talk in pairs", "Share with the room"]),
        (replace(NAMED, in_pairs=True), ["Talk in pairs", "Show the answers"]),
        (
            replace(CHOICE, ask_twice=True),
            ["Show the answers", "Talk in pairs", "Ask it again", "Show the answers"],
        ),
        (
            replace(CHOICE, ask_twice=True, in_pairs=True),
            ["Show the answers", "Talk in pairs", "Ask it again", "Show the answers"],
        ),
    ],
)
def test_the_right_arrow_runs_a_question_and_passes_over_spares(cast, question, presses):
    sitting = Sitting(cast, question, SPARE, replace(TALK, text="And last?"))
    expected = [*presses, "Next question", "Wrap up"]
    assert [sitting.right_arrow() for _ in expected] == expected
    assert SessionRun.objects.get().scene == Scene.WRAP_UP
    assert [result.asking.text for result in results_of(cast.session)] == [question.text, "And last?"]


def test_after_a_spare_the_right_arrow_goes_back_to_the_plan(cast):
    sitting = Sitting(cast, TALK, NAMED, SPARE)
    sitting.move(f"ask/{Question.objects.get(spare=True).pk}")
    sitting.right_arrow()
    assert sitting.asking.text == NAMED.text


def test_two_facilitators_pressing_at_once_take_one_step(cast):
    sitting = Sitting(cast, NAMED, TALK)
    seen = sitting.discussion.step
    assert sitting.desk("lead", move="reveal", step=seen).status_code == 200
    for late in ("conceal", "wrap_up"):
        assert sitting.desk("lead", move=late, step=seen).status_code == 409
    assert sitting.asking.revealed and SessionRun.objects.get().scene == Scene.DISCUSSION


def test_a_poll_asked_again_hides_its_first_result_and_then_shows_both(cast):
    sitting = Sitting(cast, CHOICE)
    sitting.answer(cast.participant, choice=0)
    assert "1 of 2 answered" in sitting.projector and "100%" not in sitting.projector
    sitting.move("reveal"), sitting.move("repeat")
    assert "100%" not in sitting.projector + sitting.phone(cast.classmate)
    sitting.answer(cast.participant, choice=2), sitting.answer(cast.classmate, choice=2)
    sitting.move("reveal")
    assert counts(sitting) == [[1, 0, 0], [0, 0, 2]]
    assert "First vote: 1 answer" in sitting.projector and "Second vote: 2 answers" in sitting.projector


def test_a_show_of_hands_adds_to_the_phones_and_can_be_corrected(cast):
    sitting = Sitting(cast, SCALE)
    sitting.answer(cast.participant, choice=4)
    sitting.desk("hands", **{"hands-0": 9})
    sitting.desk("hands", **{"hands-0": 1, "hands-4": 2})
    refusal = sitting.desk("hands", **{"hands-0": -1})
    assert refusal.status_code == 422 and "from 0 to 999" in refusal.text
    sitting.move("reveal")
    assert counts(sitting) == [[1, 0, 0, 0, 3]] and "average 4.0" in sitting.projector


def test_a_point_from_the_room_goes_on_the_wall_once(cast):
    sitting = Sitting(cast, TALK)
    for _ in range(2):
        sitting.desk("point", text="Nobody read the rules")
    assert sitting.projector.count("Nobody read the rules") == 1


def test_a_question_on_the_spot_is_asked_once_and_the_plan_carries_on(cast):
    sitting = Sitting(cast, TALK, NAMED)
    for _ in range(2):
        sitting.ask(text="Tea?", form="choice", options="Yes\r\nNo\r\n", anonymous="on")
    assert (sitting.asking.labels, sitting.asking.is_open, sitting.asking.anonymous) == (
        ["Yes", "No"],
        True,
        True,
    )
    assert [question.text for question in Question.objects.all()] == [TALK.text, "Tea?", NAMED.text]
    sitting.right_arrow(), sitting.right_arrow()
    assert sitting.asking.text == NAMED.text


def test_a_choice_on_the_spot_needs_options(cast):
    refusal = Sitting(cast, TALK).ask(text="Tea or coffee?", form="choice")
    assert refusal.status_code == 422 and "needs from 2 to 8 options" in refusal.text
    assert "Tea or coffee?" in refusal.text


def test_going_back_finds_the_answers_and_takes_more(cast):
    sitting = Sitting(cast, NAMED, TALK)
    first, second = Question.objects.all()
    sitting.answer(cast.participant, text="Less talk")
    sitting.move(f"ask/{second.pk}"), sitting.move(f"ask/{first.pk}")
    sitting.answer(cast.classmate, text="More play")
    assert sitting.asking.answers.count() == 2


def test_clearing_a_question_lets_everyone_answer_afresh(cast):
    sitting = Sitting(cast, ANONYMOUS)
    sitting.answer(cast.participant, text="A trial")
    sitting.move("reveal"), sitting.move("clear")
    sitting.answer(cast.participant, text="For real")
    assert [answer.text for answer in sitting.asking.answers.all()] == ["For real"]


def test_a_rehearsal_leaves_nothing_revealed_for_the_day(cast):
    sitting = Sitting(cast, CHOICE, TALK)
    for _ in range(3):
        sitting.right_arrow()
    SessionRun.objects.update(moved_at=timezone.now() - timedelta(days=1))
    go_to(cast.session, ScenePage(Scene.OPENING))
    go_to(cast.session, ScenePage(Scene.DISCUSSION), resuming=True)
    (asking,) = cast.session.askings.all()
    assert (asking.text, asking.is_open, asking.revealed) == (CHOICE.text, True, False)


@pytest.mark.parametrize("leave", [finish, lambda session: go_to(session, ScenePage(Scene.OPENING))])
def test_no_answer_is_taken_once_the_room_has_left_the_discussion(cast, leave):
    sitting = Sitting(cast, NAMED)
    leave(cast.session)
    assert sitting.answer(cast.participant, text="Late").status_code == 409


@pytest.mark.parametrize(
    ("people", "size", "sizes"),
    [(0, 2, []), (1, 2, [1]), (5, 2, [3, 2]), (4, 3, [4]), (5, 3, [3, 2]), (10, 4, [5, 5]), (7, 4, [4, 3])],
)
def test_everyone_is_dealt_once_and_nobody_is_left_alone(people, size, sizes):
    groups = deal(range(people), size, random.Random(1))
    assert list(map(len, groups)) == sizes and sorted(sum(groups, [])) == list(range(people))


def test_pairs_are_dealt_from_those_present_and_each_phone_names_its_partner(cast):
    away = MembershipFactory(workshop=cast.workshop)
    for person in (cast.participant, cast.classmate):
        Attendance.objects.create(session=cast.session, membership=person)
    sitting = Sitting(cast, TALK)
    sitting.move("pair/2")
    assert f"Talk with {cast.classmate.name}." in sitting.phone(cast.participant)
    assert "nearest to you" in sitting.phone(away) and away.name not in sitting.projector
    ends = int(sitting.discussion.timer_ends_at.timestamp())
    sitting.move("more_time")
    for screen in (sitting.projector, sitting.phone(away)):
        assert f'data-ends="{ends + 60}"' in screen


@pytest.mark.parametrize("first_has_won", [True, False])
def test_a_party_that_fights_on_is_left_out_of_the_pairs_unless_all_do(cast, first_has_won):
    hall = Hall(cast)
    first, second = hall.start()
    Attendance.objects.bulk_create(
        (Attendance(session=cast.session, membership=each) for each in hall.people), ignore_conflicts=True
    )
    if first_has_won:
        Battle.objects.filter(pk=first.pk).update(result="won")
    sitting = Sitting(cast, TALK)
    sitting.move("pair/2")
    expected = people_of(first) if first_has_won else people_of(first) + people_of(second)
    assert sorted(sum(sitting.discussion.groups, [])) == sorted(each.pk for each in expected)


def test_the_runners_stream_tells_facilitators_alone_of_each_answer(cast):
    sitting = Sitting(cast, NAMED)
    before = stage.update(cast.session.pk)
    sitting.answer(cast.participant, text="Less talk")
    assert stage.update(cast.session.pk).private_versions != before.private_versions
    assert before.viewers == {f"{cast.facilitator.pk}:{cast.facilitator.user_id}"}


def test_queries_do_not_grow_with_the_answers(cast):
    sitting = Sitting(cast, NAMED)
    sitting.move("reveal")
    runner = reverse("session_run", args=[cast.workshop.pk, cast.session.pk])
    queries = []
    for more in (2, 2, 30):
        for person in MembershipFactory.create_batch(more, workshop=cast.workshop, user=None):
            sitting.asking.answers.create(membership=person, text="Words").votes.create(membership=person)
        with CaptureQueriesContext(connection) as captured:
            assert "Words" in sitting.projector
            assert "Words" in sitting.phone(cast.participant)
            assert "Words" in sitting.client(cast.facilitator).get(runner).text
        queries.append(len(captured))
    assert queries[1] == queries[2]


def make_anonymous(sitting):
    url = reverse("question_edit", args=[sitting.cast.workshop.pk, sitting.asking.question_id])
    sent = {"text": NAMED.text, "form": "written", "minutes": 5, "anonymous": "on"}
    return sitting.client(sitting.cast.facilitator).post(url, sent, follow=True).text


def test_a_question_that_is_edited_while_on_show_is_asked_in_its_new_form(cast):
    sitting = Sitting(cast, NAMED)
    named, draft = sitting.asking, own_context(cast.session, cast.participant)["draft_key"]
    make_anonymous(sitting)
    assert "<b>Anonymous.</b>" in sitting.phone(cast.participant) and cast.session.askings.count() == 1
    # Words that were sent under one promise are never stored under the other.
    assert sitting.answer(cast.participant, asking=named.pk, text="Less talk").status_code == 409
    assert own_context(cast.session, cast.participant)["draft_key"] != draft


def test_the_editor_is_told_when_the_room_has_already_answered_the_old_form(cast):
    sitting = Sitting(cast, NAMED)
    sitting.answer(cast.classmate, text="Less talk")
    assert "still has it as it was" in make_anonymous(sitting)
    assert not sitting.asking.anonymous and sitting.asking.answers.count() == 1
    sitting.move("clear")
    assert sitting.asking.anonymous


def test_clearing_a_question_that_has_been_deleted_still_asks_it_afresh(cast):
    sitting = Sitting(cast, NAMED, TALK)
    sitting.answer(cast.participant, text="Less talk")
    delete_question(sitting.asking.question)
    sitting.move("clear")
    assert (sitting.asking.text, sitting.asking.is_open) == (NAMED.text, True)
    assert not sitting.asking.answers.exists()
