"""Forms, edits and the server's side of drafts."""

import pytest

from crystals import limits
from crystals.amounts import Amounts


def test_any_script_and_emoji_come_back_and_html_stays_text(writer):
    writer.hand_in("video", text="**足場** سقالات 👩🏽‍🏫\r\n<script>alert(1)</script>")
    page = writer.get("submission", writer.work).text
    assert "<strong>足場</strong> سقالات 👩🏽‍🏫" in page and "<script>alert" not in page


@pytest.mark.parametrize(
    ("activity", "form", "message"),
    [
        ("video", {"text": " \n"}, "Write your reflection first."),
        ("link", {"url": ""}, "Paste the link"),
        ("link", {"text": ""}, "why it is worth a look"),
        ("blog", {"text": "", "url": ""}, "Write the post here, or link to it"),
        ("challenge", {"text": "", "url": ""}, "add a link or a file"),
    ],
)
def test_empty_work_is_not_paid(writer, activity, form, message):
    assert message in writer.hand_in(activity, **form).text
    assert not writer.crystals


def test_a_post_may_be_a_link_to_ones_own_blog(writer):
    writer.hand_in("blog", text="", url=" my.example.org/post ")
    assert writer.work.url == "https://my.example.org/post" and writer.crystals.total == 4


def test_too_long_a_text_comes_back_whole_and_a_line_break_counts_as_one(writer):
    longest = "a\r\n" * (limits.TEXT_LENGTH // 2 - 1) + "az"
    refusal = writer.hand_in("video", text=longest + "!")
    assert "50,001 characters" in refusal.text and longest + "!" in refusal.text
    assert "maxlength" not in refusal.text
    assert writer.hand_in("video", text=longest).status_code == 302


def test_editing_pays_nothing_more(writer):
    writer.hand_in("video")
    answer = writer.post("submission_edit", writer.work, text="Second thoughts.", version=1)
    assert answer.url == writer.url("submission", writer.work)
    assert (writer.work.text, writer.crystals) == ("Second thoughts.", Amounts(attack=1))


def test_a_second_tab_sees_both_texts_and_may_then_replace_the_first(writer):
    writer.hand_in("video", text="From the laptop")
    stale = writer.hand_in("video", text="From the phone")
    assert stale.status_code == 409 and "From the laptop" in stale.text and "From the phone" in stale.text
    assert writer.work.text == "From the laptop"
    writer.hand_in("video", text="From the phone", version=stale.context["form"]["version"].value())
    assert (writer.work.text, writer.crystals) == ("From the phone", Amounts(attack=1))


def test_a_draft_is_private_and_lasts_until_it_is_handed_in(writer, classmate, guide, cast):
    writer.post("draft_save", cast.topic, "link", url="not a link yet", text="Half\0 a thought")
    assert "Half a thought" in writer.get("activity", cast.topic, "link").text
    assert "Half a" not in classmate.get("activity", cast.topic, "link").text
    assert "Half a" not in guide.get("member_work", writer.membership, cast.topic, "link").text
    writer.hand_in("link", revision=1)
    assert not writer.membership.drafts.exists()


def test_a_draft_from_another_device_is_set_aside_not_overwritten(writer, cast):
    writer.post("draft_save", cast.topic, "video", text="An hour on the laptop", revision=0)
    writer.post("draft_save", cast.topic, "video", text="x", revision=0)
    writer.post("draft_save", cast.topic, "video", text="xy", revision=2)
    writer.post("draft_save", cast.topic, "video", text="On the tablet", revision=0)
    page = writer.get("activity", cast.topic, "video")
    assert page.context["form"]["text"].value() == "On the tablet"
    assert "An hour on the laptop" in page.text and ">xy<" in page.text


@pytest.mark.parametrize("button", [{}, {"discard": ""}], ids=["hand in", "discard"])
@pytest.mark.parametrize(("drawn", "left"), [(0, ["An hour on the laptop"]), (2, [])])
def test_a_draft_set_aside_goes_only_with_a_form_that_showed_it(writer, cast, button, drawn, left):
    writer.post("draft_save", cast.topic, "video", text="An hour on the laptop", revision=0)
    writer.post("draft_save", cast.topic, "video", text="A line on the phone", revision=0)
    writer.hand_in("video", text="A line on the phone", revision=2, drawn=drawn, **button)
    assert [draft.fields["text"] for draft in writer.membership.drafts.all()] == left


def test_discarding_in_an_old_tab_leaves_what_was_written_since(writer, cast):
    writer.hand_in("video")
    writer.post("draft_save", cast.topic, "video", text="An hour on the laptop", revision=0)
    writer.hand_in("video", discard="", revision=0)
    assert "An hour on the laptop" in writer.get("activity", cast.topic, "video").text


def test_a_draft_outlives_work_handed_in_from_a_device_that_never_saw_it(writer, cast):
    writer.post("draft_save", cast.topic, "video", text="An hour on the laptop", revision=0)
    writer.hand_in("video", text="A line on the phone", revision=0)
    assert "An hour on the laptop" in writer.get("activity", cast.topic, "video").text


def test_the_draft_of_an_edit_is_apart_from_that_of_a_new_post(writer, cast):
    writer.hand_in("blog")
    writer.post("draft_save", cast.topic, "blog", text="The old one, improved", work=writer.work.pk)
    writer.post("draft_save", cast.topic, "blog", text="A new one")
    assert (
        writer.get("submission_edit", writer.work).context["form"]["text"].value() == "The old one, improved"
    )
    writer.post("submission_edit", writer.work, discard="", revision=1)
    assert writer.membership.drafts.get().fields["text"] == "A new one"


def test_only_unpaid_extras_can_be_deleted(writer):
    writer.hand_in("link")
    paid = writer.work
    writer.hand_in("link", url="example.org/extra")
    for work in (writer.work, paid):
        writer.post("submission_delete", work)
    assert writer.membership.submissions.get() == paid


def test_an_archived_workshop_takes_no_work_and_gives_the_words_back(writer, cast):
    cast.workshop.archived = True
    cast.workshop.save()
    refusal = writer.hand_in("video", text="An hour of my thoughts")
    assert refusal.status_code == 403 and "An hour of my thoughts" in refusal.text
