from django.db import models
from django.utils import timezone

from battles.models.battles import Battle
from workshops.models import Membership


class Rethink(models.Model):
    """What a fallen hero's player said they would do differently, to earn a second chance."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="rethinks")
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="rethinks")
    # A merge may join two, so the limit is kept where one is written.
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["battle", "membership"], name="one_rethink_a_battle")]

    def __str__(self) -> str:
        return f"{self.membership} in {self.battle}"
