import pytest
from django.contrib import admin
from django.contrib.admin.templatetags.admin_urls import admin_urlname
from django.urls import reverse

from campaigns.models import Campaign
from tests.browser.looks import inspect

MODELS = {model._meta.label_lower: model for model in admin.site._registry}


def test_admin_index_is_accessible_and_fits(screen, cast):
    page = screen(cast.admin)
    assert page.goto(reverse("admin:index")).ok
    inspect(page, "admin-index")


@pytest.mark.parametrize("label", sorted(MODELS))
def test_admin_list_and_change_page_are_accessible_and_fit(label, screen, starter_content, cast):
    model = MODELS[label]
    Campaign.objects.create(title="Sample campaign", topics=[], digest="sample")
    page = screen(cast.admin)
    for view, arguments in (("changelist", []), ("change", [model.objects.earliest("pk").pk])):
        url = reverse(admin_urlname(model._meta, view), args=arguments)
        assert page.goto(url).ok
        assert page.url.endswith(url)
        inspect(page, f"admin-{label}-{view}")
