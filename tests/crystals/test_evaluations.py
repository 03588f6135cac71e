from itertools import permutations

from django.contrib import admin
from django.core import serializers

from crystals import evaluations
from crystals.amounts import Amounts
from crystals.models import Draft, EvaluationTally, Submission
from crystals.submissions import hand_in_evaluation
from tests.crystals.factories import answers
from tests.workshops.factories import MembershipFactory, TopicFactory


def evaluate(topic, *comments):
    for comment in comments:
        hand_in_evaluation(MembershipFactory(workshop=topic.workshop), topic, answers(comment=comment))


def test_nothing_is_shown_until_there_are_three(guide, cast):
    evaluate(cast.topic, "Too long", "Too short")
    page = guide.get("evaluations").text
    assert "Too long" not in page and "agree" not in page
    evaluate(cast.topic, "Just right")
    page = guide.get("evaluations").text
    assert "Too long" in page and "3 of 3 agree" in page


def test_a_later_answer_cannot_be_found_by_looking_twice(cast):
    evaluate(cast.topic, "a", "b", "c", "d")
    before = evaluations.results(cast.topic)
    assert before.shown == 4
    for comment in "ef":
        evaluate(cast.topic, comment)
        after = evaluations.results(cast.topic)
        assert (after.charts, after.comments) == (before.charts, before.comments)
    evaluate(cast.topic, "g")
    assert evaluations.results(cast.topic).comments == [("What would you change?", list("abcdefg"))]


def test_what_is_stored_is_the_same_whoever_said_what(cast):
    sets = [answers(1, "Dull"), {"game": 5, "keep": "The troll"}, answers(3, "Ample")]
    stored = set()
    for order in permutations(sets):
        topic = TopicFactory(workshop=cast.workshop)
        for each in order:
            hand_in_evaluation(MembershipFactory(workshop=cast.workshop), topic, each)
        stored.add(repr(list(topic.evaluation_tallies.values_list("count", "scores", "comments"))))
    assert len(stored) == 1


def test_the_chart_counts_each_answer_and_not_those_skipped(cast):
    for each in (answers(1), answers(5), answers(5), {"keep": "The troll"}):
        evaluations.add(cast.topic, each)
    chart = evaluations.results(cast.topic).charts[0]
    assert [(bar.count, bar.percent) for bar in chart.bars] == [(2, 67), (0, 0), (0, 0), (0, 0), (1, 33)]
    assert (chart.bars[0].label, chart.agreed, chart.answered) == ("Strongly agree", 2, 3)


def test_under_a_name_an_evaluation_is_only_done(writer, guide, cast):
    assert writer.post("draft_save", cast.topic, "evaluation", text="Dreadful").status_code == 422
    writer.hand_in("evaluation", change="Dreadful")
    named = serializers.serialize("json", [*Submission.objects.all(), *Draft.objects.all()])
    page = guide.get("member_work", writer.membership, cast.topic, "evaluation").text
    assert "Done." in page
    assert "Dreadful" not in named + page + writer.get("activity", cast.topic, "evaluation").text
    assert guide.get("submission", writer.work).status_code == 404
    assert not admin.site.is_registered(EvaluationTally)


def test_one_person_counts_once(writer, cast):
    for _ in range(3):
        writer.hand_in("evaluation")
    assert evaluations.results(cast.topic).sealed == 1


def test_a_facilitator_cannot_make_up_the_three_from_paper(writer, guide, cast):
    guide.post("member_work", writer.membership, cast.topic, "evaluation", useful=5, text="Splendid")
    assert writer.crystals == Amounts(speed=1) and not EvaluationTally.objects.exists()


def test_an_empty_evaluation_is_not_paid(writer):
    assert "Answer at least one" in writer.hand_in("evaluation", useful="").text
    assert not writer.crystals


def test_a_statement_is_charted_only_three_answers_at_a_time(cast):
    def answered():
        return [chart.answered for chart in evaluations.results(cast.topic).charts]

    def batch(*scores):
        for score in scores:
            evaluations.add(cast.topic, {"useful": 4, "game": score})

    batch(1, None, None)
    assert answered() == [3] and evaluations.STATEMENTS["game"] in evaluations.results(cast.topic).held_back
    batch(2, 3, None)
    assert answered() == [6, 3]
    batch(5, None, None)
    assert answered() == [9, 3]


def test_a_thin_statement_that_the_first_release_unsealed_is_not_charted(cast):
    cast.topic.evaluation_tallies.create(sealed=False, count=3, scores={"game": [1, 0, 0, 0, 0]})
    assert evaluations.results(cast.topic).charts == []


def test_neither_page_promises_what_a_unanimous_batch_would_break(writer, guide, cast):
    assert "if everyone chose alike" in writer.get("activity", cast.topic, "evaluation").text
    assert "If everyone chose alike" in guide.get("evaluations").text
