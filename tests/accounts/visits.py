"""Small things that a person does in a browser, for the tests of accounts and workshops."""

import re

from django.contrib.auth import get_user
from django.contrib.messages import get_messages
from django.test import Client
from django.urls import reverse

from tests.accounts.factories import PASSWORD


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def who(client):
    user = get_user(client)
    return user if user.is_authenticated else None


def sign_in(email, password=PASSWORD, network="192.0.2.1"):
    client = Client(REMOTE_ADDR=network)
    return client, client.post(reverse("account_login"), {"login": email, "password": password})


def told(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


def link_in(text):
    """The path of the first link in a message."""
    return re.search(r"https?://[^/]+(/[^\s<]+)", text)[1]


def agree(client, url, **choices):
    """Read the preview of a merge, and go ahead."""
    return client.post(url, {"seen": client.get(url).context["seen"], **choices})
