from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import NAME_LENGTH, Letter
from accounts.tokens import new_token
from workshops.models.workshop import Workshop

# What others see in place of an erased name. It is only ever shown: `Membership.erased` is the fact.
FORMER_MEMBER = "Former member"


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
        return self.user.email if self.user else self.invited_address

    @property
    def invited_address(self) -> str:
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
