from datetime import datetime, timedelta

import msgspec
from django.db import models
from django.utils import timezone

from workshops.backdrops import Backdrop
from workshops.limits import TEXT_LENGTH
from workshops.models.people import Membership
from workshops.models.workshop import Workshop
from workshops.session_parts import Parts

# An online meeting's address can run to several hundred characters.
PLACE_LENGTH = 1_000


class TopicQuerySet(models.QuerySet["Topic"]):
    def open(self) -> "TopicQuerySet":
        return self.filter(models.Q(opened=True) | models.Q(opens_at__lte=timezone.now()))


def _markdown(label: str | None = None) -> "models.TextField[str, str]":
    return models.TextField(label, blank=True, max_length=TEXT_LENGTH)


class Topic(models.Model):
    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="topics")
    position = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=120)
    summary = _markdown()
    outcomes = _markdown("learning outcomes")
    opened = models.BooleanField("opened by hand", default=False)
    opens_at = models.DateTimeField(null=True, blank=True)
    # When it opened, if that was not at `opens_at`.
    opened_at = models.DateTimeField(null=True, blank=True, editable=False)
    reading = _markdown()
    videos = _markdown()
    further_reading = _markdown()
    video_prompt = _markdown()
    reading_prompt = _markdown()
    blog_prompt = _markdown()
    challenge = _markdown()
    notes = _markdown("facilitator's notes")
    questions = _markdown("discussion questions")
    story_opening = _markdown()
    story_middle = _markdown()
    story_win = _markdown()
    story_loss = _markdown()
    story_time = _markdown()
    backdrop = models.CharField("scene", max_length=20, choices=Backdrop.choices, default=Backdrop.GREENWOOD)
    # Shown in place of the backdrop's drawing, in its palette.
    backdrop_upload = models.FileField("uploaded scene", blank=True, editable=False)
    # The backdrop's pictures tell its own chapter, so they would not suit another story.
    story_pictures = models.BooleanField(default=False)
    # How its homework differs from the original six activities. The crystals app reads it.
    activity_changes = models.JSONField(default=list, blank=True, editable=False)

    objects = TopicQuerySet.as_manager()

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.title

    @property
    def is_open(self) -> bool:
        return self.opened or (self.opens_at is not None and self.opens_at <= timezone.now())

    @property
    def parts(self) -> Parts:
        """Its session's. A program may have made a topic that has none."""
        return self.session.parts if hasattr(self, "session") else Parts()


class Session(models.Model):
    MINUTES = 90

    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="sessions")
    topic = models.OneToOneField(Topic, models.CASCADE, related_name="session")
    starts_at = models.DateTimeField(null=True, blank=True)
    place = models.CharField(max_length=PLACE_LENGTH, blank=True)
    # The fields of `Parts` that differ from the usual.
    part_minutes = models.JSONField(default=dict, blank=True, editable=False)
    # Rises when it moves. A calendar takes an event in place of its own only if this is higher.
    sequence = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["topic__position", "id"]

    def __str__(self) -> str:
        return self.topic.title

    @property
    def parts(self) -> Parts:
        return msgspec.convert(self.part_minutes, Parts)

    @property
    def minutes(self) -> int:
        return self.parts.total

    @property
    def ends_at(self) -> datetime | None:
        return self.starts_at and self.starts_at + timedelta(minutes=self.minutes)


class Attendance(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="attendances")
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="attendances")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "membership"], name="present_once")]

    def __str__(self) -> str:
        return f"{self.membership} at {self.session}"
