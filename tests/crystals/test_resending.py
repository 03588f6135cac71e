"""Forms that are sent again after a lost answer, drafts that have fallen behind, and files left out."""

import uuid

import pytest

from crystals.models import Comment
from tests.crystals.factories import picture

KEY = uuid.UUID(int=7)
LONG = "The first level of a game teaches one thing, and my first week tries to teach nine. " * 9


@pytest.mark.parametrize("text", ["Helo", LONG], ids=["short", "long"])
@pytest.mark.parametrize("activity", ["video", "link", "blog", "challenge"])
def test_a_form_sent_again_with_a_small_change_corrects_the_first(writer, activity, text):
    first = writer.hand_in(activity, text=text, form_key=KEY)
    writer.post("draft_save", writer.topic, activity, title="Steps", text=f"{text}!", form_key=KEY)
    second = writer.hand_in(activity, text=f"{text}!", form_key=KEY, revision=1)
    assert writer.membership.submissions.get().text == f"{text}!"
    assert second.url == first.url and not writer.membership.drafts.exists()


def test_a_third_sending_shows_both_texts_and_doubles_nothing(writer):
    answers = [writer.hand_in("blog", text=LONG + end, form_key=KEY) for end in "abc"]
    assert answers[-1].status_code == 409 and writer.membership.submissions.get().text == LONG + "b"


def test_an_old_form_with_new_words_never_replaces_a_post(writer):
    writer.hand_in("blog", text=LONG, form_key=KEY)
    writer.hand_in("blog", text="Quite another thought, on another day. " * 20, form_key=KEY)
    assert writer.membership.submissions.count() == 2


def test_a_draft_keeps_its_key_until_the_key_is_spent(writer):
    def key_drawn():
        return str(writer.get("activity", writer.topic, "blog").context["form"]["form_key"].value())

    writer.post("draft_save", writer.topic, "blog", text="On the laptop", form_key=KEY)
    assert key_drawn() == str(KEY)
    writer.hand_in("blog", form_key=KEY)
    assert key_drawn() != str(KEY)


def test_nor_is_a_comment_or_paper_work_doubled(writer, classmate, guide):
    writer.hand_in("blog")
    for text in ("I shall try that", "I shall try that."):
        classmate.post("submission", writer.work, text=text, form_key=KEY)
        guide.post("member_work", classmate.membership, writer.topic, "blog", text=text, form_key=KEY)
    assert Comment.objects.get().text == "I shall try that." and classmate.membership.submissions.count() == 1


def test_edit_says_when_its_draft_is_older_than_the_work(writer):
    def warns():
        return "data-older-draft>" in writer.get("submission_edit", writer.work).text

    writer.post("draft_save", writer.topic, "video", text="On the laptop")
    writer.hand_in("video", text="On the phone")
    assert warns()
    writer.post("draft_save", writer.topic, "video", text="On the phone, improved", version=1, revision=2)
    assert not warns()


def test_a_page_that_comes_back_without_its_file_says_so(writer, guide):
    lost = "“map.png” was not kept"
    assert lost in writer.hand_in("challenge", url="ftp://example.org", attachment=picture()).text
    where = (writer.membership, writer.topic, "blog")
    assert lost in guide.post("member_work", *where, url="ftp://example.org", attachment=picture()).text
    writer.hand_in("challenge")
    assert lost in writer.hand_in("challenge", text="From another tab", attachment=picture()).text
