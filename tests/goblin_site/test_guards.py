"""Error pages, storage failures, the content security policy and the logs."""

import errno
import logging
import re

import httpx
import pytest
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from goblin_site import urls
from goblin_site.logs import RoutesOnly
from goblin_site.middleware import HOLDS_STREAMS
from tests.routes import all_rules

FAULTS = {
    "bug": KeyError("a-secret-token"),
    "database": OperationalError("connection refused"),
    "full-database": OperationalError("database or disk is full"),
    "full-disk": OSError(errno.ENOSPC, "No space left on device"),
}


def fail(request, fault, token=""):
    raise FAULTS[fault]


urlpatterns = [
    path("fail/<fault>/", fail),
    path("fail/<fault>/<token>/", fail),
    path("private/", login_required(lambda request: HttpResponse())),
    *urls.urlpatterns,
]
handler400, handler403, handler404, handler500 = (
    urls.handler400,
    urls.handler403,
    urls.handler404,
    urls.handler500,
)
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]
TYPED = {"text": "An hour of <thinking>", "password": "a pass phrase"}


@pytest.mark.parametrize(
    ("fault", "status", "cause"),
    [
        ("bug", 500, "Something broke"),
        ("database", 503, "cannot reach its database"),
        ("full-database", 503, "disk is full"),
        ("full-disk", 503, "disk is full"),
    ],
)
def test_a_failure_names_its_cause_and_gives_back_what_was_typed(fault, status, cause):
    response = Client(raise_request_exception=False).post(f"/fail/{fault}/", TYPED)
    assert response.status_code == status
    assert cause in response.text
    assert "An hour of &lt;thinking&gt;" in response.text
    assert "a pass phrase" not in response.text


def test_an_expired_form_gives_back_what_was_typed():
    response = Client(enforce_csrf_checks=True).post("/private/", TYPED)
    assert response.status_code == 403
    assert "An hour of &lt;thinking&gt;" in response.text


def test_an_unknown_address_gets_a_friendly_page(client):
    response = client.get("/no/such/page/")
    assert response.status_code == 404
    assert "The link may be old" in response.text


def test_an_expired_login_takes_the_whole_page_to_sign_in(client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/workshops/1/"}
    assert client.post("/private/", headers=headers)["HX-Redirect"].endswith("?next=%2Fworkshops%2F1%2F")


def test_the_policy_allows_scripts_only_from_files_of_this_site(client):
    policy = client.get("/healthz")["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert "script-src" not in policy


def test_no_template_has_inline_script():
    inline = re.compile(r"<script(?![^>]*\b(src=|type=\"application/json))|\son[a-z]+=\"|hx-on|javascript:")
    templates = list((settings.BASE_DIR / "templates").rglob("*.html"))
    assert templates
    assert [file.name for file in templates if inline.search(file.read_text(encoding="utf-8"))] == []


def test_a_failed_request_is_logged_by_its_route_and_not_its_secret(caplog):
    Client(raise_request_exception=False).get("/fail/bug/a-secret-token/")
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    line = RoutesOnly().format(record)
    assert "/fail/<fault>/<token>/" in line
    assert "a-secret-token" not in line


def test_healthz_follows_the_database(client, monkeypatch):
    assert client.get("/healthz").status_code == 200

    def unreachable(*args):
        raise OperationalError

    monkeypatch.setattr("django.db.models.QuerySet.exists", unreachable)
    assert client.get("/healthz").status_code == 503


def test_an_oversized_request_is_refused_with_the_limit(server, settings):
    settings.MAX_REQUEST_BYTES = 2**20
    response = httpx.post(f"{server.url}/private/", content=b"x" * (2**20 + 1), trust_env=False)
    assert response.status_code == 413
    assert "at most 1 MB" in response.text


def test_a_stream_fails_loudly_under_djangos_own_handler(client, cast):

    [rule] = [rule for rule in all_rules() if str(rule) == "table_stream"]
    with pytest.raises(ImproperlyConfigured, match="goblin_site.asgi:application"):
        client.get(rule.url(cast), **{HOLDS_STREAMS: False})
