from django.db import models
from django.utils import timezone

from workshops.models.people import Membership
from workshops.models.workshop import Workshop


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
