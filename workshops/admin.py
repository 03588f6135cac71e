from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpRequest

from accounts.admin import hand_over_if_unproven
from accounts.models import User
from accounts.stale_saves import StaleSafeAdmin
from workshops.forms import SettingsForm
from workshops.members import make_facilitator
from workshops.models import Membership, Role, Workshop


class WorkshopAdminForm(SettingsForm):
    new_facilitator = forms.EmailField(
        label="Add a facilitator",
        required=False,
        help_text="The address of an account. Give your own to see inside the workshop.",
    )

    def clean_new_facilitator(self) -> User | None:
        email = self.cleaned_data["new_facilitator"].lower()
        user = User.objects.filter(email=email, is_active=True).first()
        if email and user is None:
            raise forms.ValidationError("No account that may sign in has this address.")
        return user


@admin.register(Workshop)
class WorkshopAdmin(StaleSafeAdmin):
    form = WorkshopAdminForm
    list_display = ["name", "code", "facilitators", "participants", "joining_open", "archived", "created_at"]
    list_filter = ["archived"]
    search_fields = ["name", "code"]
    readonly_fields = ["code", "facilitators"]
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "name",
                    "code",
                    "time_zone",
                    "clock_times",
                    "joining_open",
                    "needs_approval",
                    "original_rules_only",
                    "archived",
                ]
            },
        ),
        ("People", {"fields": ["facilitators", "new_facilitator"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Workshop]:
        taking_part = Q(memberships__role=Role.PARTICIPANT, memberships__removed_at=None)
        return (
            Workshop.objects.annotate(taking_part=Count("memberships", filter=taking_part))
            .prefetch_related(Prefetch("memberships", Membership.objects.facilitators(), to_attr="in_charge"))
            .order_by("-created_at", "-id")
        )

    def facilitators(self, workshop: Any) -> str:
        return ", ".join(place.name for place in workshop.in_charge)

    @admin.display(ordering="taking_part")
    def participants(self, workshop: Any) -> int:
        return workshop.taking_part

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Workshops are created on the site, where they get their topics and encounters."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Workshop | None = None) -> bool:
        """A workshop holds other people's writing, so it is archived instead."""
        return False

    def save_model(self, request: HttpRequest, obj: Workshop, form: Any, change: bool) -> None:
        obj.save()
        form.move_sessions()
        user = form.cleaned_data["new_facilitator"]
        if user and not obj.memberships.facilitators().filter(user=user).exists():
            make_facilitator(obj, user)
            if not user.is_staff:
                hand_over_if_unproven(request, user)
