"""What the admin pages of skills, classes and foes share."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.stale_saves import StaleSafeAdmin


class ContentForm(forms.ModelForm):
    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        others = type(self.instance).objects.exclude(pk=self.instance.pk).values_list("name", flat=True)
        if name != self.instance.name and name.casefold() in map(str.casefold, others):
            kind = self.instance._meta.verbose_name
            raise ValidationError(f"There is already a {kind} called {name}. Give this one its own name.")
        return name


class ContentAdmin(StaleSafeAdmin):
    save_as = True
    actions = ["retire", "bring_back"]

    class Media:
        css = {"all": ["characters/admin.css"]}

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Heroes and encounters point at content, and a restart would put starter content back."""
        return False

    @admin.display(boolean=True, ordering="retired")
    def offered(self, content: Any) -> bool:
        return not content.retired

    @admin.action(description="Retire the selected %(verbose_name_plural)s", permissions=["change"])
    def retire(self, request: HttpRequest, selected: QuerySet[Any]) -> None:
        count = selected.update(retired=True)
        self.message_user(request, f"Retired {count}. Whatever already uses them keeps them.")

    @admin.action(description="Offer the selected %(verbose_name_plural)s again", permissions=["change"])
    def bring_back(self, request: HttpRequest, selected: QuerySet[Any]) -> None:
        self.message_user(request, f"Brought back {selected.update(retired=False)}.")
