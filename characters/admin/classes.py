from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from characters.admin.cards import CardAdmin, CardForm
from characters.choosing import apply_starting_ratings
from characters.models import CharacterClass
from characters.models.content import SKILL_FIELDS
from characters.rules.ratings import STARTING_LEVEL, STEP
from crystals.amounts import RATINGS


class ClassForm(CardForm):
    apply_ratings = forms.BooleanField(
        label="Apply these ratings to existing characters",
        required=False,
        help_text="Otherwise each keeps the ratings that the class had when it was chosen. "
        "Crystals stay either way, and a running battle is untouched.",
    )


@admin.register(CharacterClass)
class ClassAdmin(CardAdmin):
    form = ClassForm
    list_display = ["picture", "name", "style", *RATINGS, "skill_names", "offered"]
    list_filter = ["style", "retired"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        ratings = [*RATINGS, "apply_ratings"] if obj else RATINGS
        rule = f"They must add up to {STARTING_LEVEL}, with speed below {STEP}."
        skills = "A change here, or to a skill itself, reaches every character from its next battle."
        return [
            (None, {"fields": ["name", "style", "blurb", "retired"]}),
            ("Starting ratings", {"fields": ratings, "description": rule}),
            ("Skills", {"fields": SKILL_FIELDS, "description": skills}),
            ("Art", {"fields": self.art_fields(obj)}),
        ]

    def save_model(self, request: HttpRequest, card: Any, form: Any, change: bool) -> None:
        super().save_model(request, card, form, change)
        if change and form.cleaned_data["apply_ratings"]:
            count = apply_starting_ratings(card)
            self.message_user(request, f"The new ratings reached {count} character{pluralize(count)}.")
