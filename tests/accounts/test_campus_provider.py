"""How the site talks to a provider, and what it says when that fails."""

import ssl

import pytest
from django.test import Client

from accounts.campus_provider import BASIC, POST
from accounts.models import User
from tests.accounts.provider import ACCESS_TOKEN, CODE, SECRET
from tests.accounts.test_mail_security import certificate
from tests.accounts.visits import told, who

__all__ = ["certificate"]

DISCOVERY = "/.well-known/openid-configuration"


@pytest.mark.parametrize(
    "listed, enforced, setting, tried",
    [
        ([POST, BASIC], BASIC, "", [BASIC]),
        (None, BASIC, "", [BASIC]),
        ([POST, "private_key_jwt"], POST, "", [POST]),
        ([BASIC, POST], POST, "", [BASIC, POST]),
        (None, POST, "", [BASIC, POST]),
        ([BASIC], POST, POST, [POST]),
    ],
)
def test_basic_comes_first_and_what_worked_is_remembered(provider, listed, enforced, setting, tried):
    provider.described["token_endpoint_auth_methods_supported"] = listed
    provider.enforced, provider.options["token_auth_method"] = enforced, setting
    for client in (Client(), Client()):
        provider.sign_in(client)
        assert who(client)
    assert provider.tried == [*tried, enforced]


def test_a_method_that_is_set_is_the_only_one_tried(provider, client):
    provider.enforced, provider.options["token_auth_method"] = POST, BASIC
    provider.sign_in(client)
    assert (provider.tried, who(client)) == ([BASIC], None)


@pytest.mark.parametrize("unescapes", [True, False])
def test_a_secret_may_hold_any_punctuation(provider, client, unescapes):
    provider.secret = provider.app["secret"] = "a+b/c%41= :"
    if not unescapes:
        provider.unescape = str
    provider.sign_in(client)
    assert who(client)


def test_discovery_is_fetched_once_but_a_failure_is_not_kept(provider):
    provider.broken[DISCOVERY] = (503, "")
    provider.sign_in()
    provider.broken.clear()
    provider.sign_in()
    provider.sign_in()
    assert (provider.asked.count(DISCOVERY), User.objects.count()) == (2, 1)


@pytest.mark.parametrize(
    "habits, returned, said, logged",
    [
        ({"secret": "another"}, {}, "how it is set up", "status 401, invalid_client AADSTS7000215"),
        ({}, {"code": f"{CODE}-spent"}, "took too long", "invalid_grant"),
        ({}, {"state": "another"}, "another browser", "without the cookie"),
        ({}, {"error": "access_denied"}, "cancelled", "access_denied"),
        ({}, {"error": "invalid_scope"}, "how it is set up", "invalid_scope"),
        ({}, {"error": "forged\nline"}, "how it is set up", "no error code"),
        ({"id_token": {"iss": "another"}}, {}, "how it is set up", "Invalid issuer"),
        ({"id_token": {"exp": 1}}, {}, "how it is set up", "expired"),
        ({"id_token": {"sub": "eve"}}, {}, "how it is set up", "different people"),
        ({"userinfo": {"eppn": "ada"}}, {}, "did not give this site your email", "'eppn'"),
        ({"broken": {DISCOVERY: (200, "<html>")}}, {}, "how it is set up", "GOBLIN_OIDC_ISSUER"),
        ({"broken": {DISCOVERY: (404, "")}}, {}, "how it is set up", "status 404"),
        ({"broken": {"/token_endpoint": (502, SECRET)}}, {}, "cannot be reached", "status 502"),
        ({"broken": {"/userinfo_endpoint": (200, ACCESS_TOKEN)}}, {}, "how it is set up", "not plain JSON"),
        ({"broken": {"/userinfo_endpoint": (200, '{"a": 1}')}}, {}, "how it is set up", "no 'sub'"),
    ],
)
def test_a_failure_is_explained_and_logged_without_secrets(provider, caplog, habits, returned, said, logged):
    vars(provider).update(habits)
    assert said in told(provider.sign_in(**returned))
    assert logged in caplog.text
    assert not any(secret in caplog.text for secret in (SECRET, CODE, ACCESS_TOKEN, "eyJ"))
    assert not User.objects.exists()


def test_ssl_cert_file_lets_the_site_trust_a_private_authority(provider, certificate, monkeypatch, caplog):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    provider.socket = context.wrap_socket(provider.socket, server_side=True)
    provider.url = provider.options["server_url"] = provider.url.replace("http:", "https:")
    provider.sign_in()
    assert "SSL_CERT_FILE" in caplog.text and not provider.asked
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    provider.sign_in()
    assert User.objects.count() == 1
