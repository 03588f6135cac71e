"""The manual, under Help."""

import re

import pytest
from django.urls import reverse

from goblin_site.static_files import static_response
from goblin_site.views.manual import PAGES, page_html


@pytest.mark.django_db
def test_a_visitor_is_offered_every_games_rules_and_no_page_about_the_code(client):
    page = client.get(reverse("help", args=["participants"]))
    assert {"goblin-rules", "goblin-wars", "goblin-rush", "card-tables"} <= page.context["pages"].keys()
    assert "architecture" not in page.context["pages"]


@pytest.mark.parametrize("page", PAGES)
def test_every_picture_is_described_and_served(page):
    for address, description in re.findall(r'<img src="(.*?)" alt="(.*?)"', page_html(page)):
        assert description and static_response(address, {})["Content-Type"] == "image/webp"


def test_the_first_session_has_pictures():
    assert page_html("facilitators").count("<img ") >= 4


@pytest.mark.parametrize("page", PAGES)
def test_every_link_to_another_page_finds_its_heading(page):
    for target, heading in re.findall(r'href="/help/([\w-]+)/(?:#([\w-]+))?"', page_html(page)):
        assert target in PAGES
        assert not heading or f'id="{heading}"' in page_html(target), f"{target}#{heading}"
