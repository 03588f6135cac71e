from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.tokens import new_code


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
    def has_no_phones(self) -> bool:
        """It has participants, and the facilitator acts for them all, since none has an account."""
        count = self.memberships.participants().aggregate(
            places=models.Count("pk"), accounts=models.Count("user")
        )
        return count["places"] > 0 and count["accounts"] == 0

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def join_path(self) -> str:
        return reverse("join_workshop", args=[self.code])
