import uuid
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from crystals import limits
from crystals.activities import ACTIVITY_CHOICES, REPEATABLE, Activity
from crystals.assignments import AnyActivity, assignment_in
from workshops.models import Membership


class Status(models.TextChoices):
    """Where a piece of work stands, best first."""

    DONE = "done", "Done"
    WAITING = "waiting", "Waiting for approval"
    RETURNED = "returned", "Returned for changes"
    REVOKED = "revoked", "Revoked"


def attachment_path(submission: "Submission", filename: str) -> str:
    # The sender's own name for the file never reaches the disk.
    return f"attachments/{uuid.uuid4().hex}"


_WITHHELD = Q(entered_by__isnull=False, edited=False, status=Status.REVOKED)


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def written(self) -> "SubmissionQuerySet":
        """All but evaluations, whose rows say only that one was done."""
        return self.exclude(activity=Activity.EVALUATION)

    def unreviewed(self) -> "SubmissionQuerySet":
        """New work, and work whose writer has replied to its feedback."""
        is_waiting = Q(reviewed_at=None) | Q(unread_reply_at__isnull=False)
        return self.written().filter(is_waiting, membership__removed_at=None)

    def readable_by(self, reader: Membership) -> "SubmissionQuerySet":
        work = self.written().filter(topic__workshop=reader.workshop_id)
        if reader.is_facilitator:
            return work
        return work.filter(Q(membership=reader) | Q(shared=True, hidden=False)).exclude(_WITHHELD)


class Submission(models.Model):
    """Work handed in for one of a topic's activities."""

    membership = models.ForeignKey("workshops.Membership", models.CASCADE, related_name="submissions")
    topic = models.ForeignKey("workshops.Topic", models.RESTRICT, related_name="submissions")
    activity = models.CharField(max_length=20, choices=ACTIVITY_CHOICES)
    version = models.PositiveIntegerField(default=1, help_text="Shows up an edit made from a stale form.")
    form_key = models.UUIDField(null=True, blank=True, help_text="Shows up the same form, sent again.")
    edited = models.BooleanField(default=False, help_text="Its writer has changed it since it came in.")
    title = models.CharField(max_length=limits.TITLE_LENGTH, blank=True)
    text = models.TextField(blank=True)
    url = models.CharField(max_length=limits.LINK_LENGTH, blank=True)
    attachment = models.FileField(upload_to=attachment_path, blank=True)
    attachment_name = models.CharField(max_length=255, blank=True)
    picture_type = models.CharField(
        max_length=20, blank=True, help_text="The attachment's media type, if it is a picture."
    )
    shared = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    status = models.CharField(max_length=20, choices=Status.choices, default=Status.DONE)
    award = models.OneToOneField("crystals.Award", models.SET_NULL, null=True, blank=True)
    entered_by = models.ForeignKey(
        "workshops.Membership", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    feedback = models.TextField(blank=True)
    reviewed_by = models.ForeignKey(
        "workshops.Membership", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    reviewed_at = models.DateTimeField(null=True, blank=True)
    feedback_unread = models.BooleanField(default=False)
    decision_unread = models.BooleanField(default=False)
    unread_reply_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    objects = SubmissionQuerySet.as_manager()

    class Meta:
        ordering = ["created_at", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["membership", "topic", "activity"],
                condition=~Q(activity__in=[activity.value for activity in REPEATABLE]),
                name="submission_one_for_each_activity",
            ),
            models.CheckConstraint(
                condition=~Q(activity=Activity.EVALUATION.value)
                | Q(title="", text="", url="", attachment=""),
                name="submission_holds_no_evaluation_answers",
            ),
        ]

    def __str__(self) -> str:
        return ("" if self.is_withheld else self.title or self.site) or str(self.kind.label)

    def get_absolute_url(self) -> str:
        if self.activity == Activity.EVALUATION:
            return self.form_url
        return reverse("submission", args=[self.topic.workshop_id, self.pk])

    @property
    def form_url(self) -> str:
        """Where its writer changes it."""
        if self.kind.is_repeatable:
            return reverse("submission_edit", args=[self.topic.workshop_id, self.pk])
        return reverse("activity", args=[self.topic.workshop_id, self.topic_id, self.activity])

    @property
    def kind(self) -> AnyActivity:
        return assignment_in(self.topic, self.activity)

    @property
    def is_from_paper(self) -> bool:
        return self.entered_by_id is not None

    @property
    def is_withheld(self) -> bool:
        """Revoked paper work may be somebody else's, so only facilitators can read it."""
        return self.is_from_paper and not self.edited and self.status == Status.REVOKED

    @property
    def needs_changes(self) -> bool:
        """Answers that are in an evaluation's tally cannot be handed in again."""
        is_final = self.activity == Activity.EVALUATION and not self.is_from_paper
        return self.status in (Status.RETURNED, Status.REVOKED) and not is_final

    @property
    def reason_given(self) -> str:
        """Why it was revoked, or else its feedback."""
        award = self.award if self.status == Status.REVOKED else None
        return (award.revoked_reason if award else "") or self.feedback

    @property
    def takes_replies(self) -> bool:
        return bool(self.reason_given) and self.activity != Activity.EVALUATION and not self.is_withheld

    @property
    def can_be_withdrawn(self) -> bool:
        """Work that was paid for stays, so that every crystal has its source."""
        return self.activity in REPEATABLE and self.award_id is None

    @property
    def site(self) -> str:
        """The host that the link leads to."""
        return (urlsplit(self.url).hostname or "").removeprefix("www.")


class Round(models.Model):
    """An earlier decision on a piece of work, with the words that it was about."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="rounds")
    title = models.CharField(max_length=limits.TITLE_LENGTH, blank=True)
    text = models.TextField(blank=True)
    url = models.CharField(max_length=limits.LINK_LENGTH, blank=True)
    attachment_name = models.CharField(max_length=255, blank=True)
    status = models.CharField(
        max_length=20, choices=Status.choices, blank=True, help_text="The first release did not keep it."
    )
    feedback = models.TextField(blank=True)
    reviewed_by = models.ForeignKey(
        "workshops.Membership", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    reviewed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.feedback[:50] or self.get_status_display()


class Reply(models.Model):
    """What a writer said back to feedback. Only they and the facilitators read it."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="replies")
    feedback = models.TextField(help_text="The words that it answers, which may since have been replaced.")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        return self.text[:50]


class Comment(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="comments")
    membership = models.ForeignKey("workshops.Membership", models.CASCADE, related_name="comments")
    text = models.TextField()
    form_key = models.UUIDField(null=True, blank=True, help_text="Shows up the same form, sent again.")
    hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        return self.text[:50]


class Draft(models.Model):
    """Words not yet handed in, which only their writer sees."""

    membership = models.ForeignKey("workshops.Membership", models.CASCADE, related_name="drafts")
    topic = models.ForeignKey("workshops.Topic", models.CASCADE, related_name="drafts")
    activity = models.CharField(max_length=20, choices=ACTIVITY_CHOICES)
    submission = models.OneToOneField(
        Submission, models.CASCADE, null=True, blank=True, help_text="The work being edited, if any."
    )
    fields = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)
    displaced = models.JSONField(default=list, help_text="What other tabs or devices had saved here.")
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["membership", "topic", "activity"],
                condition=Q(submission=None),
                name="draft_one_of_new_work",
            )
        ]

    def __str__(self) -> str:
        return f"Draft: {self.get_activity_display()}"
