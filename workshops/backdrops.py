"""The illustrated scenes that a topic's story and battle are shown against, and the story's pictures."""

from django.db import models
from django.templatetags.static import static


class Backdrop(models.TextChoices):
    """Each has a drawing in static/workshops/scenes/, and a palette in backdrops.css."""

    GREENWOOD = "greenwood", "A forest clearing"
    LIBRARY = "library", "A library at night"
    STABLE_YARD = "stable-yard", "The stable yard"
    FEN = "fen", "Plenary Fen"
    GORGE = "gorge", "The Gorge of Despond"
    PRACTICAL = "practical", "The Practical"
    HOARD = "hoard", "The Upper School"


# For each of a topic's story texts, the pictures that go with its pages in turn.
STORY_PICTURES: dict[str, dict[str, tuple[str, ...]]] = {
    Backdrop.STABLE_YARD: {
        "story_opening": ("bell", "slip", "porter-close", "porter", "porter-close"),
        "story_middle": ("porter-close", "tea"),
        "story_win": ("water-butt", "guide"),
        "story_loss": ("blanket", "water-butt"),
        "story_time": ("porter-close", "water-butt"),
    },
    Backdrop.FEN: {
        "story_opening": ("pigeon", "maps", "group-four", "shieldbearer"),
        "story_middle": ("group-four", "oranges"),
        "story_win": ("shieldbearer", "signpost"),
        "story_loss": ("group-four", "campfire"),
        "story_time": ("punt", "signpost"),
    },
    Backdrop.GORGE: {
        "story_opening": ("manuscripts", "guide", "troll", "red-pen"),
        "story_middle": ("parapet", "letter", "manuscripts"),
        "story_win": ("troll", "parapet", "green-door"),
        "story_loss": ("red-pen", "green-door"),
        "story_time": ("troll", "letter", "green-door"),
    },
    Backdrop.PRACTICAL: {
        "story_opening": ("green-door", "playing", "two-puzzles", "guide"),
        "story_middle": ("trumpet", "guide"),
        "story_win": ("two-puzzles", "golden-scale"),
        "story_loss": ("chairs", "playing", "golden-scale"),
        "story_time": ("bell-ringing", "golden-scale"),
    },
    Backdrop.HOARD: {
        "story_opening": ("badge", "reader", "dragon", "tired-queen", "slate"),
        "story_middle": ("broken-slate", "reader"),
        "story_win": ("glad-queen", "slip-stamped", "bell-ringing"),
        "story_loss": ("consolation-badge", "slip-stamped", "bell-ringing", "playing"),
        "story_time": ("bell-ringing", "glad-queen", "playing"),
    },
}


def story_picture(backdrop: str, story: str, page: int, pages: int) -> str:
    """The address of a page's picture, if it has one. They are spread evenly over a story of any length."""
    if not (names := STORY_PICTURES.get(backdrop, {}).get(story)):
        return ""
    return static(f"workshops/pictures/{names[(page - 1) * len(names) // pages]}.svg")
