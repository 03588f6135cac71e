"""A deck of cards that admins edit, of which one is in use for each game."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from django.db import models, transaction

from tabletop.card_faces import Face
from tabletop.engine import IllegalMove

STARTER = "starter"


class Deck(models.Model):
    """A game's own deck model adds cards, which point at it with the related name `cards`."""

    name = models.CharField(max_length=60, help_text="To tell your decks apart. Players do not see it.")
    key = models.CharField(max_length=20, blank=True, editable=False)
    in_use = models.BooleanField(
        default=False,
        help_text="New games are dealt from the one deck in use. Games under way keep their cards.",
    )

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True
        ordering = ["-in_use", "name"]
        constraints = [
            models.UniqueConstraint(
                "in_use", condition=models.Q(in_use=True), name="%(app_label)s_one_deck_in_use"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.in_use:
            others = type(self).objects.exclude(pk=self.pk)
            # Locking every deck makes two admins who each choose one take turns.
            list(type(self).objects.select_for_update().order_by("pk"))
            others.update(in_use=False)
        super().save(*args, **kwargs)

    def validate_constraints(self, exclude: Any = None) -> None:
        """Saving takes the other deck out of use, so a second one in use is no fault in a form."""

    def faces(self) -> list[Face]:
        """For printing, with every copy."""
        raise NotImplementedError

    @classmethod
    def current(cls) -> Self:
        deck = cls.objects.filter(in_use=True).first()
        if deck is None:
            raise IllegalMove("This game has no deck yet. Start the site once to install it.")
        return deck

    @classmethod
    @transaction.atomic
    def install_starter(cls, cards: Iterable[Any]) -> None:
        """Adds the starter deck with these unsaved cards, unless it is there. An edited one is left alone."""
        if not cls.objects.filter(key=STARTER).exists():
            deck = cls.objects.create(name="Starter deck", key=STARTER, in_use=not cls.objects.exists())
            for card in cards:
                card.deck = deck
                card.save()
