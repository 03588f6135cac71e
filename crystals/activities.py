"""The original six things to do for each topic, and what each pays. A topic may change them."""

from enum import nonmember
from typing import TYPE_CHECKING

from django.db import models

from crystals.amounts import Amounts

if TYPE_CHECKING:
    from workshops.models import Topic


class Activity(models.TextChoices):
    VIDEO = "video", "Video reflection"
    READING = "reading", "Reading reflection"
    LINK = "link", "Curated link"
    EVALUATION = "evaluation", "Evaluation"
    BLOG = "blog", "Blog post"
    CHALLENGE = "challenge", "Challenge"

    # As they are until a topic changes one. An `Assignment` then stands in for it.
    is_offered = nonmember(True)
    is_switched_off = nonmember(False)
    is_renamed = nonmember(False)
    is_added = nonmember(False)

    @property
    def reward(self) -> Amounts:
        return _REWARDS[self]

    @property
    def task(self) -> str:
        """The activity as something to do."""
        return _TASKS[self]

    @property
    def icon(self) -> str:
        return _ICONS[self]

    @property
    def is_repeatable(self) -> bool:
        """More links and posts are welcome, though only one of each is paid."""
        return self in REPEATABLE

    def prompt_in(self, topic: "Topic") -> str:
        """What the topic asks for, as Markdown."""
        return getattr(topic, _PROMPTS[self]) if self in _PROMPTS else ""


REPEATABLE = (Activity.LINK, Activity.BLOG)
# The keys of the written activities that a facilitator can add to a topic.
ADDED = ("extra-1", "extra-2", "extra-3")
ADDED_LABEL = "Written activity"
ACTIVITY_CHOICES = [*Activity.choices, *((key, ADDED_LABEL) for key in ADDED)]

_REWARDS = {
    Activity.VIDEO: Amounts(attack=1),
    Activity.READING: Amounts(defense=1),
    Activity.LINK: Amounts(magic=1),
    Activity.EVALUATION: Amounts(speed=1),
    Activity.BLOG: Amounts(1, 1, 1, 1),
    Activity.CHALLENGE: Amounts(2, 2, 2, 2),
}
_TASKS = {
    Activity.VIDEO: "Watch and reflect",
    Activity.READING: "Read and reflect",
    Activity.LINK: "Share a link",
    Activity.EVALUATION: "Evaluate the topic",
    Activity.BLOG: "Write a blog post",
    Activity.CHALLENGE: "Take the challenge",
}
_ICONS = {
    Activity.VIDEO: "clapperboard",
    Activity.READING: "book-open",
    Activity.LINK: "link",
    Activity.EVALUATION: "clipboard-list",
    Activity.BLOG: "feather",
    Activity.CHALLENGE: "mountain",
}
_PROMPTS = {
    Activity.VIDEO: "video_prompt",
    Activity.READING: "reading_prompt",
    Activity.BLOG: "blog_prompt",
    Activity.CHALLENGE: "challenge",
}
