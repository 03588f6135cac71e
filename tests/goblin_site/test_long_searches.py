import pytest
from django.urls import reverse


@pytest.mark.parametrize("route", ["loose_places", "admin:accounts_user_changelist"])
def test_a_search_that_is_too_long_for_the_database_is_refused_with_the_limit(cast, client, route):
    client.force_login(cast.admin)
    assert client.get(reverse(route), {"q": "a " * 127}).status_code == 200
    response = client.get(reverse(route), {"q": "a " * 30_000})
    assert response.status_code == 400 and "at most 254 characters" in response.text
