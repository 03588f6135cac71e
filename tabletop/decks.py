"""Decks that admins edit. A whole deck is saved at once, so that it is never left half playable."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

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


class DeckForm(forms.ModelForm):
    def clean_in_use(self) -> bool:
        if self.instance.in_use and not self.cleaned_data["in_use"]:
            raise ValidationError("One deck must be in use. To change decks, tick this on the other one.")
        return self.cleaned_data["in_use"]


class CardFormSet(forms.BaseInlineFormSet):
    """A game's subclass says why the cards, as they would be saved, could not be played."""

    def faults(self, cards: list[Any]) -> list[str]:
        raise NotImplementedError

    def add_fields(self, form: Any, index: int | None) -> None:
        """Names each box for a screen reader, since a column's heading is not its label."""
        super().add_fields(form, index)
        for field in form.visible_fields():
            field.field.widget.attrs["aria-label"] = f"{field.label}: {form.instance.name or 'new card'}"

    def clean(self) -> None:
        super().clean()
        kept = [form for form in self.forms if not form.cleaned_data.get("DELETE")]
        if any(form.errors for form in kept):
            return
        cards = [form.instance for form in kept if form.instance.pk or form.has_changed()]
        # A card that another admin added meanwhile is in the deck too, though not on this page.
        shown = [form.instance.pk for form in self.initial_forms]
        cards += [card for card in self.get_queryset() if card.pk not in shown]
        if faults := self.faults(cards):
            raise ValidationError(faults)


class CardInline(admin.TabularInline):
    extra = 0
    template = "admin/_deck_cards.html"

    class Media:
        css = {"all": ["tabletop/deck_admin.css"]}


class DeckAdmin(admin.ModelAdmin):
    """A game's subclass sets `slug` and `inlines`."""

    slug: str
    form = DeckForm
    fields = ["name", "in_use"]
    list_display = ["name", "in_use", "print_link"]
    actions = None
    save_as = True
    save_on_top = True

    @admin.display(description="Print")
    def print_link(self, deck: Deck) -> str:
        url = reverse("deck_print", args=[self.slug])
        return format_html('<a href="{}">Print this deck</a>', url) if deck.in_use else ""

    def has_delete_permission(self, request: HttpRequest, obj: Deck | None = None) -> bool:
        # The starter deck would only be installed again.
        return super().has_delete_permission(request, obj) and not (obj and (obj.in_use or obj.key))
