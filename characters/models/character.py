from pathlib import PurePosixPath

from django.db import models
from django.urls import reverse

from characters.models.classes import CharacterClass
from characters.models.content import NAME_LENGTH
from characters.rules.ratings import Ratings


class Character(models.Model):
    """A member's hero. Its crystals are the membership's: `heroes_of` adds the two together."""

    membership = models.OneToOneField("workshops.Membership", models.CASCADE, related_name="character")
    character_class = models.ForeignKey(CharacterClass, models.PROTECT, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    portrait = models.FileField(blank=True)
    portrait_hidden = models.BooleanField(default=False)
    # Copied from the class when it is chosen, so that editing a class changes nobody unasked.
    starting_attack = models.PositiveSmallIntegerField()
    starting_defense = models.PositiveSmallIntegerField()
    starting_magic = models.PositiveSmallIntegerField()
    starting_speed = models.PositiveSmallIntegerField()
    # Set when a real battle starts. From then on only a facilitator changes the class.
    has_fought = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def starting_ratings(self) -> Ratings:
        return Ratings(self.starting_attack, self.starting_defense, self.starting_magic, self.starting_speed)

    @staticmethod
    def starting_columns(ratings: Ratings) -> dict[str, int]:
        return {f"starting_{rating}": getattr(ratings, rating) for rating in ratings.__struct_fields__}

    @property
    def shows_portrait(self) -> bool:
        return bool(self.portrait) and not self.portrait_hidden

    @property
    def art_url(self) -> str:
        """Safe to keep in a battle log: once a portrait is hidden or gone, its address gives the class's."""
        if not self.shows_portrait:
            return self.character_class.art_url
        path = reverse("character_portrait", args=[self.membership.workshop_id, self.membership_id])
        return f"{path}?v={PurePosixPath(str(self.portrait)).stem[:8]}"
