"""Every route, asked for by every kind of person."""

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from tests.routes import ROLES, all_rules

RULES = all_rules()


def route_names(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name or str(pattern.pattern)
        elif pattern.namespace != "admin":
            yield from route_names(pattern.url_patterns)


def test_every_route_has_a_rule():
    assert set(route_names(get_resolver().url_patterns)) - {rule.route for rule in RULES} == set()


def cookies_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return {name: cookie.value for name, cookie in client.cookies.items()}


def ask(cookies, method, url, form):
    """The answer, and the writes that it made, which are then taken back."""
    with transaction.atomic():
        client = Client()
        client.cookies.load(cookies)
        with CaptureQueriesContext(connection) as queries:
            response = client.post(url, form) if method == "post" else client.get(url)
        transaction.set_rollback(True)
    for value in form.values():
        if hasattr(value, "seek"):
            value.seek(0)
    statements = [query["sql"] for query in queries]
    writes = [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))]
    return response, [sql for sql in writes if "django_session" not in sql]


def is_turned_away(response):
    to_sign_in = response.get("Location", "").startswith(reverse("account_login") + "?next=")
    return response.status_code in (403, 404) or to_sign_in


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_only_the_right_people_get_in(rule, cast):
    url, form = rule.url(cast), rule.form(cast)
    for role in ROLES:
        cookies = cookies_of(cast.user(role))
        if role in rule.allowed:
            response, _ = ask(cookies, "post" if rule.kind == "post" else "get", url, form)
            assert not is_turned_away(response), f"the {role} was turned away"
            assert response.status_code < 500 and response.status_code != 405, role
            continue
        for method in ("get", "post"):
            response, writes = ask(cookies, method, url, form)
            wrong_method = response.status_code == 405 and (method == "post") != (rule.kind == "post")
            assert is_turned_away(response) or wrong_method, f"the {role}'s {method} was let in"
            assert writes == [], f"the {role}'s {method} changed something"


def admin_addresses(patterns, prefix="/"):
    for pattern in patterns:
        part = pattern.pattern.regex.pattern.removeprefix("^").removesuffix(r"\Z").removesuffix("$")
        if isinstance(pattern, URLResolver):
            if pattern.namespace == "admin" or prefix != "/":
                yield from admin_addresses(pattern.url_patterns, prefix + part)
        elif prefix != "/" and pattern.name not in (None, "login", "logout", "app_list"):
            yield reverse(f"admin:{pattern.name}", args=[1] * pattern.pattern.regex.groups)


@pytest.mark.parametrize("role", ["facilitator", "participant", "outsider", "visitor"])
def test_every_admin_route_is_for_admins_only(role, cast, client):
    if user := cast.user(role):
        client.force_login(user)
    addresses = list(admin_addresses(get_resolver().url_patterns))
    assert "/admin/" in addresses
    for address in addresses:
        assert client.get(address).get("Location", "").startswith(reverse("admin:login")), address
