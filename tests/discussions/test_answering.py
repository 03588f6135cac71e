import pytest

from discussions.limits import ANSWER_LENGTH
from discussions.models import Answer, Vote
from discussions.results import Note, results_of
from discussions.screens import own_context, phone_version
from discussions.wall import wall_pages
from tests.discussions.room import ANONYMOUS, CHOICE, NAMED, TALK, Sitting
from tests.workshops.factories import MembershipFactory


def public(sitting):
    return sitting.projector + sitting.phone(sitting.cast.classmate)


@pytest.mark.parametrize(("question", "word"), [(NAMED, "<b>Named.</b>"), (ANONYMOUS, "<b>Anonymous.</b>")])
def test_the_phone_says_named_or_anonymous_before_the_box(cast, question, word):
    phone = Sitting(cast, question).phone(cast.participant)
    assert phone.index(word) < phone.index("<textarea") and "Up to 280 characters" in phone


@pytest.mark.parametrize("question", [NAMED, ANONYMOUS])
def test_an_answer_sent_again_counts_once_even_after_the_question_closes(cast, question):
    sitting = Sitting(cast, question)
    sitting.answer(cast.participant, text="Less talk"), sitting.answer(cast.participant, text="Less talk")
    sitting.move("close")
    again = sitting.answer(cast.participant, text="Less talk")
    assert again.status_code == 200 and "Your answer is in" in again.text
    assert Answer.objects.count() == 1


def test_a_named_answer_can_be_changed_until_it_is_shown(cast):
    sitting = Sitting(cast, NAMED)
    sitting.answer(cast.participant, text="Less tlak"), sitting.answer(cast.participant, text="Less talk")
    sitting.move("reveal")
    assert sitting.answer(cast.participant, text="Something else").status_code == 409
    assert Answer.objects.get().text == "Less talk"


def test_words_that_arrive_too_late_are_given_back(cast):
    sitting = Sitting(cast, NAMED, TALK)
    asking = sitting.asking
    sitting.right_arrow(), sitting.right_arrow()
    refusal = sitting.answer(cast.participant, text="My long thought", asking=asking.pk)
    assert (
        refusal.status_code == 409 and "closed before" in refusal.text and "My long thought" in refusal.text
    )


def test_an_answer_over_the_limit_comes_back_whole(cast):
    text = "x" * (ANSWER_LENGTH + 1)
    refusal = Sitting(cast, NAMED).answer(cast.participant, text=text)
    assert (
        refusal.status_code == 422
        and f">{text}</textarea>" in refusal.text
        and "limit is 280" in refusal.text
    )


@pytest.mark.parametrize("choice", ["", "3", "-1", "one"])
def test_a_poll_takes_only_its_own_options(cast, choice):
    assert Sitting(cast, CHOICE).answer(cast.participant, choice=choice).status_code == 422
    assert not Answer.objects.exists()


def test_nothing_is_public_until_it_is_revealed_and_then_it_stays_text(cast):
    sitting = Sitting(cast, NAMED)
    sitting.answer(cast.participant, text="<b>Bold</b> *claim*")
    assert "claim" not in public(sitting) and results_of(cast.session)[0].wall == []
    sitting.move("reveal")
    assert public(sitting).count("&lt;b&gt;Bold&lt;/b&gt; *claim*") == 2
    assert cast.participant.name in sitting.projector


def test_upvotes_order_the_wall_count_once_and_can_be_taken_back(cast):
    sitting = Sitting(cast, NAMED)
    sitting.answer(cast.participant, text="One"), sitting.answer(cast.classmate, text="Two")
    last = Answer.objects.last()
    assert sitting.send(cast.participant, "upvote", up=last.pk).status_code == 409
    sitting.move("reveal")
    for _ in range(2):
        sitting.send(cast.participant, "upvote", up=last.pk)
    assert [(note.id == last.pk, note.votes) for note in results_of(cast.session)[0].wall] == [
        (True, 1),
        (False, 0),
    ]
    sitting.send(cast.participant, "upvote", down=last.pk)
    assert not Vote.objects.exists()


def test_a_hidden_answer_leaves_the_spotlight_the_wall_the_phones_and_the_record(cast):
    sitting = Sitting(cast, NAMED)
    sitting.answer(cast.participant, text="Something rude")
    sitting.move("reveal")
    sitting.desk("moderate", spotlight=Answer.objects.get().pk)
    assert "room-spotlight" in sitting.projector
    version = phone_version(cast.session)
    assert "Something rude" in sitting.desk("moderate", hide=Answer.objects.get().pk).text
    assert "Something rude" not in public(sitting) and results_of(cast.session)[0].wall == []
    assert phone_version(cast.session) != version


def test_screened_answers_show_only_once_they_are_let_through(cast):
    sitting = Sitting(cast, ANONYMOUS)
    sitting.answer(cast.participant, text="Early bird")
    sitting.desk("moderate", screened="yes")
    sitting.move("reveal")
    sitting.answer(cast.classmate, text="Late bird")
    assert "bird" not in public(sitting)
    sitting.desk("moderate", show=Answer.objects.get(text="Late bird").pk)
    assert "Late bird" in public(sitting) and "Early bird" not in public(sitting)


def test_letting_answers_through_shows_none_that_was_changed_or_hidden_since_it_was_read(cast):
    sitting = Sitting(cast, NAMED)
    sitting.desk("moderate", screened="yes")
    sitting.answer(cast.participant, text="Kind words"), sitting.answer(cast.classmate, text="Rude at once")
    sitting.answer(MembershipFactory(workshop=cast.workshop), text="Fair words")
    read = " ".join(str(answer.pk) for answer in Answer.objects.all())
    sitting.answer(cast.participant, text="Rude later")
    sitting.desk("moderate", hide=Answer.objects.get(text="Rude at once").pk)
    sitting.desk("moderate", let_through=read)
    sitting.answer(cast.classmate, text="Rude again")
    sitting.move("reveal")
    assert [note.text for note in results_of(cast.session)[0].wall] == ["Fair words"]
    assert Answer.objects.get(text="Rude again").status == Answer.Status.HIDDEN


def test_reading_first_also_holds_the_answers_to_a_question_that_was_passed_over(cast):
    sitting = Sitting(cast, NAMED, ANONYMOUS)
    first, second = cast.topic.discussion_questions.all()
    sitting.answer(cast.participant, text="Never read")
    sitting.move(f"ask/{second.pk}")
    sitting.desk("moderate", screened="yes")
    sitting.move(f"ask/{first.pk}"), sitting.move("reveal")
    assert sitting.asking.revealed and "Never read" not in public(sitting)


def test_an_answer_makes_no_other_phone_fetch(cast):
    sitting = Sitting(cast, NAMED)
    version = phone_version(cast.session)
    sitting.answer(cast.participant, text="Less talk")
    assert phone_version(cast.session) == version


def test_a_phones_pages_hold_every_answer_once_in_an_order_of_its_own(cast):
    sitting = Sitting(cast, TALK)
    Answer.objects.bulk_create(Answer(asking=sitting.asking, text=str(n), from_room=True) for n in range(30))
    mine, theirs = (
        [
            int(note.text)
            for page in (1, 2, 3)
            for note in own_context(cast.session, person, page)["wall"].notes
        ]
        for person in (cast.participant, cast.classmate)
    )
    assert sorted(mine) == list(range(30)) and mine != theirs


@pytest.mark.parametrize(("length", "on_a_page"), [(20, 15), (100, 9), (280, 3)])
def test_the_projector_pages_a_wall_by_how_long_its_answers_are(length, on_a_page):
    notes = [Note(n, "x" * length, "", False, "shown", 0) for n in range(300)]
    pages = wall_pages(notes)
    assert len(pages[0]) == on_a_page and sum(pages, []) == notes
