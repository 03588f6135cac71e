"""Every way in says what is really the matter."""

import pytest
from django.urls import reverse

from accounts.sign_in_links import sign_in_path
from tests.accounts.factories import PASSWORD, UserFactory
from tests.accounts.visits import who

TRUTH = "switched this account off"


@pytest.fixture
def user(db):
    return UserFactory(is_active=False, admin=True)


def test_joining(client, cast, user):
    form = {"name": "Ada", "email": user.email, "password": PASSWORD}
    assert TRUTH in client.post(cast.workshop.join_path, form).text and who(client) is None


def test_the_admins_sign_in(client, user):
    assert TRUTH in client.post(reverse("admin:login"), {"username": user.email, "password": PASSWORD}).text


def test_a_sign_in_link(client, user):
    assert TRUTH in client.post(sign_in_path(user)).text and who(client) is None


def test_a_forgotten_password(client, user, smtp):
    client.post(reverse("forgotten_password"), {"email": user.email})
    assert TRUTH in smtp.messages[0].get_content() and not user.sign_in_links.exists()
