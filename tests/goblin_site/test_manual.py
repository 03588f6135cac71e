"""The manual, under Help."""

import pytest
from django.urls import reverse


@pytest.mark.django_db
def test_a_visitor_is_offered_every_games_rules_and_no_page_about_the_code(client):
    page = client.get(reverse("help", args=["participants"]))
    assert {"goblin-rules", "goblin-wars", "goblin-rush", "card-tables"} <= page.context["pages"].keys()
    assert "architecture" not in page.context["pages"]
