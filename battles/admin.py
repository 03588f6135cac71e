from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from battles.models import Foe
from characters.admin.cards import CardAdmin
from characters.models.content import SKILL_FIELDS
from crystals.amounts import RATINGS


@admin.register(Foe)
class FoeAdmin(CardAdmin):
    list_display = ["picture", "name", "rank", *RATINGS, "full_health", "skill_names", "offered"]
    list_filter = ["rank", "retired"]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        advice = "High attack with little defense makes a short, tense fight. A running battle is untouched."
        return [
            (None, {"fields": ["name", "rank", "blurb", "retired"]}),
            ("Ratings", {"fields": [*RATINGS, "health"], "description": advice}),
            ("Skills", {"fields": SKILL_FIELDS}),
            ("Art", {"fields": self.art_fields(obj)}),
        ]
