"""A facilitator changes a topic's activities, the evaluation's statements and the least length."""

import pytest

from crystals import evaluations, progress, submissions, syllabus
from crystals.activities import Activity
from crystals.amounts import Amounts
from crystals.assignments import offered_in
from crystals.statements import keyed
from tests.crystals.factories import picture
from tests.workshops.factories import MembershipFactory


def as_drawn(*forms):
    """What a browser sends for forms that nobody has touched."""
    values = {field.html_name: field.value() for form in forms for field in form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def activities_page(guide):
    form = guide.get("topic_activities", guide.topic).context["form"]
    return as_drawn(form, *form.rows)


def reshape(guide, typed=(), unticked=(), page=None):
    data = (page or activities_page(guide)) | dict(typed)
    for key in unticked:
        del data[f"{key}-on"]
    response = guide.post("topic_activities", guide.topic, **data)
    guide.topic.refresh_from_db()
    return response


def set_syllabus(guide, **typed):
    return guide.post("workshop_syllabus", **as_drawn(guide.get("workshop_syllabus").context["form"]) | typed)


def asked_of(writer):
    return [task.activity for task in progress.topic_progress(writer.membership, [writer.topic])[0].tasks]


def test_saving_the_page_untouched_keeps_the_original_six(guide):
    assert reshape(guide).status_code == 302
    assert guide.topic.activity_changes == [] and offered_in(guide.topic) == list(Activity)


def test_a_topic_with_no_video_does_not_ask_for_one_unless_she_says_so(guide, writer):
    guide.topic.videos = " "
    guide.topic.save()
    assert "video" not in asked_of(writer)
    assert "Watch" not in writer.get("topic", writer.topic).text
    assert writer.get("activity", writer.topic, "video").status_code == 200
    reshape(guide)
    assert guide.topic.activity_changes == []
    reshape(guide, {"video-on": "on"})
    assert "video" in asked_of(writer)


def test_an_activity_that_is_off_takes_no_new_work_and_keeps_the_old(guide, writer, classmate):
    writer.hand_in("reading")
    reshape(guide, unticked=["reading"])
    assert "reading" in asked_of(writer) and "reading" not in asked_of(classmate)
    assert writer.crystals == Amounts(defense=1)
    assert writer.get("activity", writer.topic, "reading").status_code == 200
    assert classmate.get("activity", writer.topic, "reading").url == classmate.url("topic", writer.topic)
    refusal = classmate.hand_in("reading")
    assert "is switched off" in refusal.text and "Small steps help." in refusal.text
    assert not classmate.crystals


def test_a_new_value_changes_no_crystal_that_was_won(guide, writer, classmate):
    writer.hand_in("challenge")
    reshape(guide, {"challenge-name": "Redesign a <week>", "challenge-attack": 4, "challenge-magic": 0})
    classmate.hand_in("challenge")
    guide.decide(writer.work, "revoke", "Is this yours?")
    guide.decide(writer.work, "approve")
    assert (writer.crystals, classmate.crystals) == (Amounts(2, 2, 2, 2), Amounts(4, 2, 0, 2))
    assert progress.topic_progress(writer.membership, [guide.topic])[0].tasks[-1].reward == Amounts(
        2, 2, 2, 2
    )
    assert classmate.work.award.reason.startswith("Redesign a <week>: ")
    grid = guide.get("progress").text
    assert "Redesign a &lt;week&gt;" in grid and "<week>" not in grid


def test_an_added_activity_pays_once_and_cannot_vanish_under_its_work(guide, writer):
    assert writer.hand_in("extra-1").status_code == 404
    reshape(guide, {"extra-1-name": "Interview", "extra-1-prompt": "Ask a *student*.", "extra-1-speed": 2})
    assert "Ask a <em>student</em>." in writer.get("activity", writer.topic, "extra-1").text
    writer.hand_in("extra-1"), writer.hand_in("extra-1")
    assert writer.crystals == Amounts(magic=1, speed=2)
    for table in ("progress", "submissions"):
        assert "Interview" in guide.get("export", table, "csv").text
    assert "Small steps help." in writer.get("portfolio", writer.membership).text
    assert "Untick it instead" in reshape(guide, {"extra-1-name": ""}).text
    assert offered_in(guide.topic)[-1].label == "Interview"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"video-attack": 0}, "Give at least one crystal"),
        ({"video-attack": 5}, "less than or equal to 4"),
        ({"video-name": "n" * 41}, "the limit is 40"),
        ({"extra-1-prompt": "Ask a student."}, "Give the activity a name"),
    ],
)
def test_bad_activities_are_refused_with_the_cause(guide, typed, cause):
    assert cause in reshape(guide, typed).text
    assert guide.topic.activity_changes == []


def test_a_stale_page_does_not_undo_a_colleague(guide):
    old_page = activities_page(guide)
    reshape(guide, {"blog-name": "A letter"}, page=old_page)
    assert reshape(guide, {"blog-name": "A letter"}, page=old_page).status_code == 302
    assert "Someone else changed" in reshape(guide, {"link-name": "A find"}, page=old_page).text
    assert guide.topic.activity_changes == [{"activity": "blog", "name": "A letter"}]


def test_a_workshop_with_no_syllabus_takes_any_length(writer):
    writer.hand_in("challenge", text="x", url="")
    assert writer.crystals.levels == 8


@pytest.mark.parametrize(
    ("activity", "typed", "is_enough"),
    [
        ("challenge", {"text": "x", "url": ""}, False),
        ("challenge", {"text": "x" + " " * 60 + "x", "url": ""}, False),
        ("challenge", {"text": "x" * 40, "url": ""}, True),
        ("challenge", {"text": "x"}, True),
        ("challenge", {"text": "", "url": "", "attachment": picture}, True),
        ("blog", {"text": "x", "url": ""}, False),
        ("blog", {"text": ""}, True),
        ("link", {"text": "x"}, True),
        ("video", {"text": "x"}, False),
        ("video", {"text": "https://example.org/mine"}, True),
    ],
)
def test_a_new_workshop_asks_for_a_few_words_or_a_link_or_a_file(cast, writer, activity, typed, is_enough):
    syllabus.add_syllabus(cast.workshop.pk, syllabus.FOR_NEW_WORKSHOPS)
    response = writer.hand_in(
        activity, **{name: each() if callable(each) else each for name, each in typed.items()}
    )
    assert bool(writer.crystals) == is_enough
    assert ("at least 40 characters" in response.text) != is_enough


def test_short_work_from_before_the_rule_can_still_be_shared(guide, writer):
    writer.hand_in("video")
    set_syllabus(guide, least_length=500)
    writer.hand_in("video", version=1, shared="on")
    assert writer.work.shared


def test_a_reworded_statement_keeps_its_answers_under_the_old_words(cast, guide, writer):
    def evaluate(statement, times):
        for _ in range(times):
            person = MembershipFactory(workshop=cast.workshop)
            submissions.hand_in_evaluation(person, cast.topic, dict.fromkeys(keyed([statement]), 5))

    old, new = evaluations.STATEMENTS["useful"], "I can use this in the ward."
    evaluate(old, 3)
    assert evaluations.results(cast.topic).shown == 3
    set_syllabus(guide, evaluation_statements=f" {new}\r\n\r\n{new}")
    form = writer.get("activity", writer.topic, "evaluation").text
    assert form.count(new) == 1 and old not in form
    evaluate(new, 2)
    assert [chart.statement for chart in evaluations.results(cast.topic).charts] == [old]
    evaluate(new, 1)
    assert [(each.statement, each.answered) for each in evaluations.results(cast.topic).charts] == [
        (new, 3),
        (old, 3),
    ]


def test_one_press_grants_every_participant_crystals_once(guide, writer, classmate):
    page = as_drawn(guide.get("crystal_grant_everyone").context["form"])
    guide.post("crystal_grant_everyone", **page), guide.post("crystal_grant_everyone", **page)
    assert writer.crystals == classmate.crystals == Amounts(1, 1, 1, 1)
    assert not guide.crystals


def test_an_answer_to_a_statement_that_was_reworded_meanwhile_is_asked_for_again(guide, writer):
    set_syllabus(guide, evaluation_statements="It was fiar.\nIt was fun.")
    misspelt, kept, mended = keyed(["It was fiar.", "It was fun.", "It was fair."])
    set_syllabus(guide, evaluation_statements="It was fair.\nIt was fun.")
    page = writer.post("activity", writer.topic, "evaluation", keep="The dice.", **{misspelt: 4, kept: 5})
    assert "changed while you were answering" in page.text and "The dice." in page.text
    assert not writer.membership.submissions.exists()
    writer.post("activity", writer.topic, "evaluation", **{mended: 4, kept: 5})
    assert writer.topic.evaluation_tallies.get().scores.keys() == {mended, kept}
