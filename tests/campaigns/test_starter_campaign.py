import pytest

from battles.content.foes import starter_foes
from campaigns.checks import encounter_faults, topic_faults
from campaigns.content import starter_topics
from campaigns.outline import TOPIC_TEXTS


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
    assert [name for name in TOPIC_TEXTS if not getattr(topic, name).strip()] == ["outcomes"]
    assert 6 <= len(topic.discussion) + len(topic.questions.strip().splitlines()) <= 9
    assert [*topic_faults(topic), *encounter_faults(encounter)] == []
    assert all(wave.story for wave in encounter.waves[1:])
    assert {group.foe for wave in encounter.waves for group in wave.foes} <= {f.key for f in starter_foes()}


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
