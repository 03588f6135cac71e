"""A form that was opened before someone else's save must not undo that save.

Each form carries a stamp of what its fields held when it was drawn. If they have changed since, the save is
refused, and the form comes back with both sets of changes in it, ready to be checked and saved again.
"""

import hashlib
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import strip_tags
from django.utils.text import Truncator, capfirst

STAMP = "opened_as"
REFUSAL = (
    "Nothing was saved, because this was changed after you opened the page. "
    "The page now holds those changes as well as yours. Check it, and save again."
)
TAKEN_IN = "{label} was changed to “{value}”."
BOTH_CHANGED = "{label} was changed to “{value}”. Saving again will replace that with what you entered."


class StampField(forms.CharField):
    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class Stamped(forms.Form):
    """Takes in what was saved meanwhile, wherever this form left a field alone, and tells it in `news`."""

    opened_as = StampField(required=False, help_text="What the fields held when the page was opened.")

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        return self._stamp() if field_name == STAMP else super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        self.news: list[str] = []
        if self.is_bound and not self._is_adding():
            self._catch_up()
        super().full_clean()

    def _is_adding(self) -> bool:
        return False

    def _watched(self) -> list[forms.BoundField]:
        unwatched = (forms.HiddenInput, forms.FileInput, forms.MultiWidget)
        return [field for field in self if not isinstance(field.field.widget, unwatched)]

    def _stamp(self) -> str:
        return " ".join(f"{field.name}:{_digest(as_sent(field, field.initial))}" for field in self._watched())

    def _catch_up(self) -> None:
        opened = dict(part.partition(":")[::2] for part in (self[STAMP].data or "").split())
        data: Any = self.data
        if not opened or self[STAMP].data == self[STAMP].initial:
            return
        self.data = data = data.copy()
        data[self[STAMP].html_name] = self[STAMP].initial
        for field in self._watched():
            stored, sent = as_sent(field, field.initial), as_sent(field, field.data)
            # A second click on Save sends what the first one stored, which undoes nothing.
            if field.name not in opened or opened[field.name] == _digest(stored) or sent == stored:
                continue
            left_alone = opened[field.name] == _digest(sent)
            if left_alone:
                data.setlist(field.html_name, stored)
            sentence = TAKEN_IN if left_alone else BOTH_CHANGED
            self.news.append(sentence.format(label=capfirst(field.label), value=_in_words(field, stored)))


class StaleSafeForm(Stamped):
    """The base of a form that edits something stored. Give that as `initial`, and draw the hidden fields."""

    def full_clean(self) -> None:
        super().full_clean()
        if self.news and not self.is_repeat():
            self.add_error(None, ValidationError([REFUSAL, *self.news]))

    def is_repeat(self) -> bool:
        """For a form whose own save changes a field that it left alone, which a second click then finds."""
        return False


class CatchesUp(Stamped, forms.ModelForm):
    def _is_adding(self) -> bool:
        return self.instance.pk is None


class RefusesStaleSaves(StaleSafeForm, CatchesUp):
    """Name it first among a ModelForm's bases. Read the row under a lock, and draw the hidden fields."""


class StaleSafeAdmin(admin.ModelAdmin):
    """The base of every admin page. admin/change_form.html draws the stamp."""

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        form = super().get_form(request, obj, change, **options)
        return type(form.__name__, (RefusesStaleSaves, form), {"Meta": form.Meta})  # type: ignore[attr-defined]

    def rows_to_lock(self, row: Any) -> QuerySet[Any]:
        return self.model._default_manager.filter(pk=row.pk)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return super().change_view(request, object_id, *args, **kwargs)
        with transaction.atomic():
            # Two saves in the same instant take turns, so the second sees the first.
            if row := self.get_object(request, object_id):
                list(self.rows_to_lock(row).select_for_update(no_key=True).order_by("pk"))
            return super().change_view(request, object_id, *args, **kwargs)


def as_sent(field: forms.BoundField, value: Any) -> list[str]:
    """What a browser sends for a field that shows this value."""
    if isinstance(field.field, forms.BooleanField):
        return ["on"] if field.field.to_python(value) else []
    shown: Any = field.field.widget.format_value(field.field.prepare_value(value))
    texts = shown if isinstance(shown, list) else [shown or ""]
    return [text.replace("\r\n", "\n").strip() for text in texts if text]


def _digest(texts: list[str]) -> str:
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:10]


def _in_words(field: forms.BoundField, texts: list[str]) -> str:
    if isinstance(field.field, forms.BooleanField):
        return "ticked" if texts else "not ticked"
    labels: dict[str, str] = {}
    for value, label in getattr(field.field, "choices", []):
        labels |= {str(key): name for key, name in (label if isinstance(label, list) else [(value, label)])}
    words = ", ".join(strip_tags(labels[text]).strip() if text in labels else text for text in texts)
    return Truncator(words or "nothing").chars(200)
