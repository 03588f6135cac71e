import pytest

from battles.content.foes import starter_foes
from campaigns.checks import encounter_faults, topic_faults
from campaigns.content import starter_topics
from campaigns.outline import TOPIC_TEXTS
from discussions.kinds import Evidence


def test_the_five_topics_come_in_order():
    assert [topic.title for topic in starter_topics()] == [
        "Scaffolding",
        "Team learning",
        "Overcoming failure",
        "Game-based learning",
        "Gamification",
    ]


@pytest.mark.parametrize("topic", starter_topics(), ids=lambda topic: topic.title)
def test_a_topic_has_everything_that_a_session_needs(topic):
    (encounter,) = topic.encounters
    assert [name for name in TOPIC_TEXTS if not getattr(topic, name).strip()] == ["questions"]
    assert 6 <= len(topic.discussion) <= 9
    assert [*topic_faults(topic), *encounter_faults(encounter)] == []
    assert all(wave.story for wave in encounter.waves[1:])
    assert {group.foe for wave in encounter.waves for group in wave.foes} <= {f.key for f in starter_foes()}


@pytest.mark.parametrize("topic", starter_topics(), ids=lambda topic: topic.title)
def test_a_chapters_questions_fit_the_discussion_with_five_minutes_for_the_debrief(topic):
    planned = [question for question in topic.discussion if not question.spare]
    assert 3 <= len(planned) <= 4
    assert sum(question.minutes for question in planned) + 5 <= 35
    assert 2 <= len(topic.outcomes.strip().splitlines()) <= 3


def test_the_campaign_shows_every_kind_of_evidence_and_closes_with_its_one_commitment():
    planned = [question for topic in starter_topics() for question in topic.discussion if not question.spare]
    assert {question.evidence for question in planned} == {*Evidence, None}
    assert [question for question in planned if question.commitment] == planned[-1:]


def test_the_first_battle_needs_only_basic_attacks_of_its_opening_waves():
    skills = {foe.key: foe.skills for foe in starter_foes()}
    waves = starter_topics()[0].encounters[0].waves
    assert not any(skills[group.foe] for wave in waves[:2] for group in wave.foes)


@pytest.mark.parametrize(
    ("chapter", "thread"), [(0, "Ibid"), (1, "skull"), (2, "green door"), (3, "golden scale"), (4, "my turn")]
)
def test_all_three_endings_of_a_chapter_lead_to_the_same_place(chapter, thread):
    topic = starter_topics()[chapter]
    assert all(thread in ending for ending in (topic.story_win, topic.story_loss, topic.story_time))
