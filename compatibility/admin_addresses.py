"""An admin page's address holds its model's app, so a model that changed app keeps its old one too."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver, path

from campaigns.models import Campaign


def admin_urls() -> tuple[list[URLResolver | URLPattern], str, str]:
    patterns, app, namespace = admin.site.urls
    released = [
        path(
            f"battles/campaign/{page.pattern}",
            page.callback,
            name=page.name.replace("campaigns_", "battles_") if page.name else "",
        )
        for page in admin.site.get_model_admin(Campaign).get_urls()
    ]
    # First, because the admin's own list ends with a page that answers to anything.
    return [*released, *patterns], app, namespace
