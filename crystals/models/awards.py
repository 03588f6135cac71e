from django.db import models
from django.db.models import Q
from django.utils import timezone

from crystals import limits
from crystals.amounts import Amounts


class AwardKind(models.TextChoices):
    WORK = "work", "Work handed in"
    BATTLE = "battle", "A battle"
    CHOICE = "choice", "A crystal of choice, assigned"
    GRANT = "grant", "Granted by hand"
    CATCH_UP = "catch-up", "Catching up on battles"
    MISTAKE = "mistake", "Paper work entered by mistake"
    OTHER = "other", "Paid by another program"


class AwardQuerySet(models.QuerySet["Award"]):
    def standing(self) -> "AwardQuerySet":
        return self.filter(revoked_at=None)


class Award(models.Model):
    """One line of the ledger. Its amounts never change.

    Assigning a crystal of choice is a line too: one more of a rating, one fewer unassigned, and
    `chosen_from` names the award that the crystal came with.
    """

    membership = models.ForeignKey("workshops.Membership", models.CASCADE, related_name="awards")
    key = models.CharField(max_length=100, help_text="What this pays for. A member is paid once for each.")
    kind = models.CharField(max_length=20, choices=AwardKind.choices, default=AwardKind.OTHER)
    attack = models.PositiveSmallIntegerField(default=0)
    defense = models.PositiveSmallIntegerField(default=0)
    magic = models.PositiveSmallIntegerField(default=0)
    speed = models.PositiveSmallIntegerField(default=0)
    unassigned = models.SmallIntegerField(default=0)
    chosen_from = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="choices")
    reason = models.CharField(max_length=limits.REASON_LENGTH)
    given_by = models.ForeignKey(
        "workshops.Membership", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True, blank=True)
    revoked_by = models.ForeignKey(
        "workshops.Membership", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    revoked_reason = models.CharField(max_length=limits.REASON_LENGTH, blank=True)
    revocation_unread = models.BooleanField(default=False)

    objects = AwardQuerySet.as_manager()

    class Meta:
        ordering = ["created_at", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["membership", "key"], name="award_paid_once"),
            models.CheckConstraint(
                condition=Q(chosen_from=None, unassigned__gte=0)
                | Q(chosen_from__isnull=False, unassigned=-1),
                name="award_only_a_choice_spends",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.amounts}: {self.reason}"

    @property
    def amounts(self) -> Amounts:
        return Amounts(self.attack, self.defense, self.magic, self.speed, self.unassigned)

    @property
    def is_revoked(self) -> bool:
        return self.revoked_at is not None

    @property
    def can_be_restored(self) -> bool:
        return self.is_revoked and self.kind != AwardKind.MISTAKE
