"""A deck's admin page. A whole deck is saved at once, so that it is never left half playable."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from accounts.stale_saves import REFUSAL, CatchesUp, StaleSafeAdmin, as_sent
from tabletop.decks import Deck
from tabletop.games import GAMES


class DeckForm(forms.ModelForm):
    def clean_in_use(self) -> bool:
        if self.instance.in_use and not self.cleaned_data["in_use"]:
            raise ValidationError("One deck must be in use. To change decks, tick this on the other one.")
        return self.cleaned_data["in_use"]


class CardFormSet(forms.BaseInlineFormSet):
    """A game's subclass says why the cards, as they would be saved, could not be played."""

    def full_clean(self) -> None:
        self.news: list[str] = []
        if self.is_bound and self.instance.pk is not None and self.management_form.is_valid():
            self._catch_up()
        super().full_clean()

    def faults(self, cards: list[Any]) -> list[str]:
        raise NotImplementedError

    def _catch_up(self) -> None:
        """Gives the page a row for each card that was added meanwhile, and none for one that was deleted."""
        sent = {form["id"].data: form for form in self.initial_forms}
        stored = {str(card.pk): card for card in self.get_queryset()}
        if sent.keys() == stored.keys():
            return
        self.news += [f"{card.name} was added." for key, card in stored.items() if key not in sent]
        self.news += [f"{form['name'].data} was deleted." for key, form in sent.items() if key not in stored]
        rows = [sent.get(key) or self.form(instance=card) for key, card in stored.items()] + self.extra_forms
        data: Any = self.data
        self.data = data = data.copy()
        for name in [name for name in data if name.startswith(f"{self.prefix}-")]:
            del data[name]
        for index, row in enumerate(rows):
            for field in row:
                data.setlist(f"{self.add_prefix(index)}-{field.name}", as_sent(field, field.value()))
        for index, key in enumerate(stored):
            data[f"{self.add_prefix(index)}-id"] = key
        data[f"{self.prefix}-TOTAL_FORMS"], data[f"{self.prefix}-INITIAL_FORMS"] = len(rows), len(stored)
        del self.forms, self.management_form

    def add_fields(self, form: Any, index: int | None) -> None:
        """Names each box for a screen reader, since a column's heading is not its label."""
        super().add_fields(form, index)
        for field in form.visible_fields():
            field.field.widget.attrs["aria-label"] = f"{field.label}: {form.instance.name or 'new card'}"

    def clean(self) -> None:
        super().clean()
        news = self.news + [f"{form.initial['name']}: {line}" for form in self.forms for line in form.news]
        if news:
            raise ValidationError([REFUSAL, *news])
        kept = [form for form in self.forms if not form.cleaned_data.get("DELETE")]
        if any(form.errors for form in kept):
            return
        if faults := self.faults([form.instance for form in kept if form.instance.pk or form.has_changed()]):
            raise ValidationError(faults)


class CardInline(admin.TabularInline):
    extra = 0
    form = CatchesUp
    template = "admin/_deck_cards.html"

    class Media:
        css = {"all": ["tabletop/deck_admin.css"]}


class DeckAdmin(StaleSafeAdmin):
    """A game's subclass sets `slug` and `inlines`."""

    slug: str
    form = DeckForm
    readonly_fields = ["print_link"]
    list_display = ["name", "in_use", "print_link"]
    actions = None
    save_as = True
    save_on_top = True

    def get_fields(self, request: HttpRequest, obj: Deck | None = None) -> Any:
        return ["name", "in_use", "print_link"] if obj else ["name", "in_use"]

    def rows_to_lock(self, row: Deck) -> QuerySet[Any]:
        """Putting one deck in use changes the others."""
        return self.model.objects.all()

    def save_model(self, request: HttpRequest, deck: Any, form: Any, change: bool) -> None:
        if "_saveasnew" in request.POST and request.resolver_match:
            original = self.get_object(request, request.resolver_match.kwargs.get("object_id", ""))
            if original and original.name == deck.name:
                deck.name = f"{deck.name[:53]} (copy)"
            # The tick came with the page of the deck in use. Nobody chose it for the copy.
            if original and original.in_use:
                deck.in_use = False
                messages.info(request, f"Games still use “{original}”. Tick “In use” when the copy is ready.")
        super().save_model(request, deck, form, change)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.print_view)
        return [path("print/<int:deck_id>/", view, name=f"{self.slug}_deck_print"), *super().get_urls()]

    def print_view(self, request: HttpRequest, deck_id: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        deck = get_object_or_404(self.model, pk=deck_id)
        context = {"rules": GAMES[self.slug], "faces": deck.faces(), "deck": deck}
        return render(request, "tabletop/deck_print.html", context)

    @admin.display(description="Cards")
    def print_link(self, deck: Deck) -> str:
        url = reverse(f"admin:{self.slug}_deck_print", args=[deck.pk])
        return format_html('<a href="{}">See or print the saved cards</a>', url)

    def has_delete_permission(self, request: HttpRequest, obj: Deck | None = None) -> bool:
        # The starter deck would only be installed again.
        return super().has_delete_permission(request, obj) and not (obj and (obj.in_use or obj.key))
