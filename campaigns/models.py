from django.db import models
from django.utils import timezone

from battles.limits import NAME_LENGTH
from battles.models.foes import Foe


class Campaign(models.Model):
    """An imported campaign, which a new workshop can start as a copy of."""

    title = models.CharField(max_length=NAME_LENGTH)
    # TopicOutlines, as the file held them.
    topics = models.JSONField(editable=False)
    # A SyllabusOutline, if the file held one.
    syllabus = models.JSONField(null=True, editable=False)
    # Of the file's contents, so that importing it twice adds nothing.
    digest = models.CharField(max_length=64, unique=True, editable=False)
    imported_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        # The tables were made while these models were part of `battles`.
        db_table = "battles_campaign"
        ordering = ["title", "id"]

    def __str__(self) -> str:
        return self.title


class CampaignFoe(models.Model):
    """The foe on this site that a key in an imported campaign stands for."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="foes")
    key = models.CharField(max_length=NAME_LENGTH)
    foe = models.ForeignKey(Foe, models.PROTECT, related_name="+")

    class Meta:
        db_table = "battles_campaignfoe"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_foe_for_a_key")]

    def __str__(self) -> str:
        return f"{self.foe} in {self.campaign}"


class CampaignScene(models.Model):
    """A picture that an imported campaign's topics name. Its row is what puts it in a backup."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    picture = models.FileField()

    def __str__(self) -> str:
        return f"A scene in {self.campaign}"
