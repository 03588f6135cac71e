from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import NAME_LENGTH, Letter
from accounts.tokens import new_code, new_token
from workshops.backdrops import Backdrop
from workshops.limits import TEXT_LENGTH
from workshops.session_parts import Parts

# An online meeting's address can run to several hundred characters.
PLACE_LENGTH = 1_000
# What others see in place of an erased name. It is only ever shown: `Membership.erased` is the fact.
FORMER_MEMBER = "Former member"


@cache
def time_zones() -> list[str]:
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return ["UTC", *sorted(places)]


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError("That is not a time zone. Use a name like Europe/London.")


class Workshop(models.Model):
    name = models.CharField(max_length=120, help_text="What participants see when they join.")
    code = models.CharField(max_length=12, unique=True, default=new_code, editable=False)
    time_zone = models.CharField(
        max_length=64,
        default="UTC",
        validators=[validate_time_zone],
        help_text="Every date and time in the workshop is shown in this zone.",
    )
    joining_open = models.BooleanField(
        "anyone with the code can join", default=True, help_text="Personal invitations work either way."
    )
    needs_approval = models.BooleanField(
        "approve work before it pays crystals", default=False, help_text="Evaluations never wait."
    )
    original_rules_only = models.BooleanField(
        default=False, help_text="Turns off every house rule, such as Help, from the next battle on."
    )
    sends_reminders = models.BooleanField(
        "send reminders by mail",
        default=True,
        help_text="About new homework, tomorrow’s session and feedback. Nobody gets more than one a day.",
    )
    returns_commitments = models.BooleanField(
        "remind people of their commitment a month after the end",
        default=False,
        help_text="Each person gets back what they promised in the last discussion.",
    )
    # When reminders were last switched on, since nothing is sent about what happened before.
    reminders_since = models.DateTimeField(default=timezone.now, editable=False)
    archived = models.BooleanField(default=False, help_text="Members can read it, and change nothing.")
    is_sample = models.BooleanField(default=False, editable=False)
    # Rises when a facilitator goes. Other apps void the links that they issued under a lower one.
    link_edition = models.PositiveIntegerField(default=0, editable=False)
    # Set along with it, until a facilitator says that the new links have been handed out.
    links_voided_at = models.DateTimeField(null=True, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-created_at", "-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def join_path(self) -> str:
        return reverse("join_workshop", args=[self.code])


class Role(models.TextChoices):
    PARTICIPANT = "participant"
    FACILITATOR = "facilitator"


class MembershipQuerySet(models.QuerySet["Membership"]):
    def active(self) -> "MembershipQuerySet":
        return self.filter(removed_at=None)

    def participants(self) -> "MembershipQuerySet":
        """Participants who have not been removed, with or without an account."""
        return self.active().filter(role=Role.PARTICIPANT)

    def facilitators(self) -> "MembershipQuerySet":
        return self.active().filter(role=Role.FACILITATOR)

    def restorable(self) -> "MembershipQuerySet":
        """All but the places of deleted accounts."""
        return self.filter(erased=False)

    def cut_off(self) -> "MembershipQuerySet":
        """Places that the first release put aside when their holder took another. Nothing leads to them."""
        return self.restorable().filter(user=None, invitation=None)


class Membership(models.Model):
    """A place in a workshop. It has no user for a walk-in, an invited person or a deleted account."""

    Role = Role

    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    role = models.CharField(max_length=20, choices=Role.choices, default=Role.PARTICIPANT)
    joined_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True, blank=True)
    # Its holder's name and words are gone. It stays for the battles that its hero fought.
    erased = models.BooleanField(default=False)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["workshop", "user"], name="one_place_in_a_workshop")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_facilitator(self) -> bool:
        return self.role == Role.FACILITATOR

    @property
    def address(self) -> str:
        """The account's, or else the invitation's. A walk-in has none."""
        if self.user:
            return self.user.email
        return self.invitation.email if hasattr(self, "invitation") else ""


class Invitation(models.Model):
    """Lets someone take a place that has no account yet. It never opens an existing account."""

    membership = models.OneToOneField(Membership, models.CASCADE, related_name="invitation")
    email = models.EmailField(blank=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # No facilitator sees this one, so using it proves that the address is the reader's.
    mail_token = models.CharField(max_length=32, unique=True, default=new_token)
    mailed_at = models.DateTimeField(null=True, blank=True)
    mail_error = models.CharField(max_length=200, blank=True)
    # Its mail while that is in the queue. The two fields above follow it.
    letter = models.OneToOneField(Letter, models.SET_NULL, null=True, blank=True, related_name="invitation")

    def __str__(self) -> str:
        return f"Invitation for {self.membership}"

    @property
    def path(self) -> str:
        return reverse("invitation", args=[self.token])


class PlaceRequest(models.Model):
    """Someone has joined by code with an invited address. Anyone can type one, so a facilitator decides."""

    membership = models.ForeignKey(Membership, models.CASCADE, related_name="requests")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="place_requests")
    asked_at = models.DateTimeField(default=timezone.now)
    declined = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["membership", "user"], name="place_asked_for_once")]

    def __str__(self) -> str:
        return f"{self.user} for {self.membership}"


class OtherAddress(models.Model):
    """An address of a place that was merged into this one, so that a roster does not add it again."""

    membership = models.ForeignKey(Membership, models.CASCADE, related_name="other_addresses")
    email = models.EmailField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["membership", "email"], name="other_address_once")]

    def __str__(self) -> str:
        return self.email


class DifferentPeople(models.Model):
    """Two places that look like one person's. A facilitator has said that they are not."""

    first = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    second = models.ForeignKey(Membership, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="told_apart_once")]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"


class Pass(models.Model):
    """Lets one browser of a locked-out participant into this place, and into nothing else of theirs."""

    membership = models.OneToOneField(Membership, models.CASCADE, related_name="issued_pass")
    issued_by = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    used = models.BooleanField(default=False)
    issued_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Pass for {self.membership}"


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


class Announcement(models.Model):
    """A facilitator's words to everyone, or to its addressees alone."""

    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    text = models.TextField()
    for_everyone = models.BooleanField(default=True)
    posted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-posted_at", "-id"]

    def __str__(self) -> str:
        return self.text[:50]


class Addressee(models.Model):
    announcement = models.ForeignKey(Announcement, models.CASCADE, related_name="addressees")
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["announcement", "membership"], name="addressed_once")]

    def __str__(self) -> str:
        return f"{self.announcement} for {self.membership}"
