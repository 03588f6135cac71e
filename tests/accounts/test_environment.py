import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from goblin_site import settings as site_settings


@pytest.fixture
def settings_with(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"GOBLIN_{name}", value)
        return runpy.run_path(site_settings.__file__)

    return read


def test_mail_is_set_from_the_environment(settings_with):
    found = settings_with(
        SMTP_HOST="127.0.0.1", SMTP_SECURITY="tls", SMTP_PASSWORD="$x", MAIL_FROM="g@example.edu"
    )
    assert (found["EMAIL_PORT"], found["EMAIL_USE_SSL"], found["EMAIL_USE_TLS"]) == (465, True, False)
    assert found["EMAIL_HOST_PASSWORD"] == "$x"


def test_campus_sign_in_is_set_from_the_environment(settings_with):
    found = settings_with(
        OIDC_ISSUER="https://id.example.edu/", OIDC_CLIENT_ID="goblin", OIDC_CLIENT_SECRET="s"
    )
    [app] = found["SOCIALACCOUNT_PROVIDERS"]["openid_connect"]["APPS"]
    assert (app["client_id"], app["settings"]["server_url"]) == ("goblin", "https://id.example.edu")


CAMPUS = {"OIDC_ISSUER": "https://id.example.edu", "OIDC_CLIENT_ID": "goblin", "OIDC_CLIENT_SECRET": "s"}


def test_trusted_domains_are_read_as_people_write_them(settings_with):
    found = settings_with(**CAMPUS, OIDC_TRUSTED_DOMAINS="@Example.edu, staff.example.edu ")
    [app] = found["SOCIALACCOUNT_PROVIDERS"]["openid_connect"]["APPS"]
    assert app["settings"]["trusted_domains"] == ["example.edu", "staff.example.edu"]


@pytest.mark.parametrize(
    "variables, named",
    [
        ({"SMTP_HOST": "127.0.0.1"}, "GOBLIN_MAIL_FROM"),
        ({"SMTP_PORT": "smtp"}, "GOBLIN_SMTP_PORT"),
        ({"SMTP_SECURITY": "yes"}, "GOBLIN_SMTP_SECURITY"),
        ({"OIDC_ISSUER": "https://id.example.edu"}, "GOBLIN_OIDC_CLIENT_ID"),
        (CAMPUS | {"OIDC_AUTH_METHOD": "jwt"}, "GOBLIN_OIDC_AUTH_METHOD"),
        (CAMPUS | {"OIDC_TRUSTED_DOMAINS": "*.example.edu"}, "GOBLIN_OIDC_TRUSTED_DOMAINS"),
    ],
)
def test_a_wrong_setting_is_named(settings_with, variables, named):
    with pytest.raises(ImproperlyConfigured, match=named):
        settings_with(**variables)


def test_postgresql_without_its_driver_names_the_extra(settings_with, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres:///goblin")
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(ImproperlyConfigured, match="postgres extra"):
        settings_with()
