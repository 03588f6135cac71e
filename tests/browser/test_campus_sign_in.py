"""OpenID Connect, against a provider on loopback."""

import httpx
import pytest
from allauth.socialaccount.models import SocialAccount
from django.core.cache import cache
from django.urls import reverse
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from accounts.models import User
from tests.accounts.factories import UserFactory
from tests.accounts.visits import told

EMAIL = "ada@example.edu"


def use_provider(settings, url):
    cache.clear()
    app = {"provider_id": "campus", "name": "Campus ID", "client_id": "goblin", "secret": "secret"}
    app["settings"] = {"server_url": url, "oauth_pkce_enabled": True}
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [app]}}


@pytest.fixture
def campus(screen, settings, monkeypatch):
    """A function that presses the site's button and signs in at the provider with these claims."""
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    with run_server_in_thread() as provider:
        url = f"http://localhost:{provider.server_port}"
        use_provider(settings, url)

        def sign_in(page, button="Continue with Campus ID", press="Authorize", **claims):
            claims = {"email": EMAIL, "name": "Ada Okafor", **claims}
            httpx.put(f"{url}/users/ada", json=claims, trust_env=False).raise_for_status()
            # The provider's own page asks the internet for a stylesheet, and is given an empty one here.
            page.route(
                lambda address: address.startswith("https:"),
                lambda route: route.fulfill(content_type="text/css", body=""),
            )
            screen.expected.append("pico.min.css")
            page.get_by_text(button).click()
            page.locator("input[name=sub]").first.fill("ada")
            page.get_by_role("button", name=press).first.click()

        yield sign_in


def test_a_newcomer_joins_with_their_campus_account(screen, cast, campus):
    page = screen()
    page.goto(cast.workshop.join_path)
    campus(page, email_verified=True)
    page.get_by_role("button", name="Join").click()
    page.wait_for_url("**" + reverse("class_gallery", args=[cast.workshop.pk]))
    place = cast.workshop.memberships.get(user__email=EMAIL)
    assert place.name == "Ada Okafor" and place.user.email_confirmed and not place.user.has_usable_password()


@pytest.mark.parametrize("ours, theirs", [(True, True), (True, False), (True, None), (False, True)])
def test_accounts_are_linked_only_when_both_sides_have_verified_the_address(screen, campus, ours, theirs):
    user = UserFactory(email=EMAIL, email_confirmed=ours)
    page = screen()
    page.goto(reverse("account_settings"))
    campus(page, email=EMAIL.upper(), **({} if theirs is None else {"email_verified": theirs}))
    linked = bool(ours and theirs)
    expect(page.locator("main")).to_contain_text("Connected" if linked else "cannot be sure that it is yours")
    assert SocialAccount.objects.filter(user=user).exists() == linked
    assert User.objects.get().password == user.password


def test_someone_signed_in_connects_their_campus_account_and_signs_in_with_it(screen, campus):
    user = UserFactory(email="home@example.org")
    page = screen(user)
    page.goto(reverse("account_settings"))
    campus(page, "Connect Campus ID")
    page.get_by_role("button", name="Sign out").click()
    page.goto(reverse("account_settings"))
    campus(page)
    expect(page.locator("main")).to_contain_text("home@example.org")
    assert not User.objects.get().email_confirmed


def test_a_refusal_at_the_provider_comes_back_with_a_message(screen, campus):
    page = screen()
    page.goto(reverse("account_login"))
    campus(page, press="Deny")
    expect(page.locator("main")).to_contain_text("Campus sign-in did not finish")


def test_a_provider_that_is_down_is_a_message(db, client, settings):
    with run_server_in_thread() as provider:
        use_provider(settings, f"http://localhost:{provider.server_port}")
    provider.server_close()
    assert "cannot be reached" in told(client.get(reverse("openid_connect_login")))
