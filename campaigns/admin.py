from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.stale_saves import StaleSafeAdmin
from campaigns.models import Campaign


@admin.register(Campaign)
class CampaignAdmin(StaleSafeAdmin):
    list_display = ["title", "imported_at"]
    search_fields = ["title"]
    fieldsets = [
        (
            None,
            {
                "fields": ["title"],
                "description": "Deleting it leaves its foes, its classes and the workshops made from it.",
            },
        )
    ]

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: object = None
    ) -> HttpResponse:
        return redirect("campaign_import")
