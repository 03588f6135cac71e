from importlib import import_module
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tests.workshops.factories import TopicFactory
from workshops.backdrops import STORY_PICTURES, Backdrop, story_picture

MIGRATION = "0005_starter_backdrops"
FEN_STORY = "Your guide, the goblin Ibid, has led you to the edge of Plenary Fen."


@pytest.mark.parametrize("backdrop", Backdrop.values)
def test_a_chapters_art_is_all_there_and_within_300_kb(backdrop):
    pictures = {name for names in STORY_PICTURES.get(backdrop, {}).values() for name in names}
    files = [f"scenes/{backdrop}", *(f"pictures/{name}" for name in pictures)]
    assert sum(Path(finders.find(f"workshops/{name}.svg")).stat().st_size for name in files) < 300_000


def test_pictures_are_spread_over_a_story_of_any_length():
    def shown(pages):
        return [Path(story_picture("fen", "story_win", n, pages)).stem for n in range(1, pages + 1)]

    assert shown(1) == ["shieldbearer"]
    assert shown(4) == ["shieldbearer", "shieldbearer", "signpost", "signpost"]
    assert story_picture("library", "story_win", 1, 1) == ""


@pytest.mark.parametrize(
    ("title", "story", "backdrop", "pictures"),
    [
        ("Team learning", FEN_STORY, "fen", True),
        ("Week 2", FEN_STORY, "fen", True),
        ("Gamification", FEN_STORY, "fen", True),
        ("Team learning", "A story of our own.", "fen", False),
        ("Assessment", "A story of our own.", "greenwood", False),
    ],
)
def test_the_first_releases_chapters_get_their_scenes(db, title, story, backdrop, pictures):
    topic = TopicFactory(title=title, story_opening=story)
    apps = MigrationLoader(connection).project_state(("workshops", MIGRATION)).apps
    import_module(f"workshops.migrations.{MIGRATION}").give_starter_chapters_their_backdrops(apps, None)
    topic.refresh_from_db()
    assert (topic.backdrop, topic.story_pictures) == (backdrop, pictures)
    assert (topic.title, topic.story_opening) == (title, story)
