"""What skills, classes and foes have in common. They are site-wide, and belong to admins."""

from django.db import models

from characters.rules.abilities import Slot

NAME_LENGTH = 40
BLURB_LENGTH = 200
SKILL_FIELDS = tuple(f"{slot}_skill" for slot in Slot)


class Content(models.Model):
    name = models.CharField(max_length=NAME_LENGTH, help_text="Shown on its card and in battle logs.")
    # Only starter content has a key. It is how a restart knows a renamed row from a missing one.
    key = models.SlugField(max_length=60, blank=True, editable=False)
    retired = models.BooleanField(
        default=False, help_text="It is no longer offered. Whatever already uses it keeps it."
    )

    class Meta:
        abstract = True
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=~models.Q(key=""), name="%(class)s_key_once")
        ]

    def __str__(self) -> str:
        return self.name
