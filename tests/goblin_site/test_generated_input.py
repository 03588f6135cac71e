"""Seeded nonsense, sent to every form and query string, never gives a server error."""

import os
import random
import re
from collections import defaultdict
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client

from tests.offers import Page
from tests.routes import all_rules

pytestmark = pytest.mark.slow

# benchmarks/generated_input.py runs this with many more.
ROUNDS = int(os.environ.get("GOBLIN_TEST_ROUNDS", "4"))
TEXTS = [
    *("", " ", "0", "1", "-1", "2", "20", "21", "1.5", "1e9", "NaN", "²", "٣", "on", "null", "[]", "{}"),
    *("2147483648", "9" * 30, "9" * 5000, "x" * 300, "long " * 30_000, "a\0b", "a\r\nBcc: b", "🧌" * 50),
    *("<script>alert(1)</script>", "'; --", "=1+1", "%s {0} {{ x }}", "../../x", "a:b:c", "attack:99:1"),
    *("0001-01-01T00:00", "9999-12-31T23:59", "2027-03-28T01:30", "2027-02-30", "0001-01-01", "9999-12-31"),
    *("http://[", "javascript:x", "//example.edu", "a@b", "someone@example.edu", "\u202e\ufeff"),
]
# Spoiling these would stop a form before it reached its view.
GUARDS = ("csrfmiddlewaretoken", "form_owner")
FILES = [b"", b"\xff\xfe\0", b"PK\x03\x04broken", b"\x89PNG\r\n\x1a\n\0\0", b"GIF89a", b"{}", b'a,"b\n']
STORES = re.compile(r'(INSERT|UPDATE|DELETE) (?!(INTO |FROM )?"django_)')


class Forms(Page):
    """It also lists what a browser would leave out: a file field as None, and an unticked box as []."""

    def add_field(self, form, kind, given):
        if kind in ("file", "checkbox"):
            form.fields.insert(0, [given["name"], None if kind == "file" else []])
        # Work is refused without words or a link, though the page does not mark either as required.
        super().add_field(form, kind, given | {"required": ""} if kind in ("textarea", "url") else given)

    @property
    def buttons(self):
        """A form with no button is sent by a script."""
        forms = self.forms.values()
        return [self.press(form, button) for form in forms for button in form.buttons or [{"in_main": True}]]


def spoiled(fields, chance):
    """Mostly one field at a time, so that the rest carry it past the form's first checks."""
    form = {name: value for name, value in fields.items() if value is not None}
    for name in chance.sample(sorted(fields), chance.choice([1, 1, 1, len(fields)])):
        if fields[name] is None or hasattr(fields[name], "read"):
            content = chance.choice([*FILES, chance.randbytes(200)])
            form[name] = SimpleUploadedFile(chance.choice(["a.png", "a.csv", "a.xlsx", "a.zip"]), content)
        else:
            form[name] = chance.choice([*TEXTS, [], TEXTS[2:6]])
    return form


def forms_of(rule, cast, url, client):
    """For each method, address and set of names, the fields that each of its buttons would send."""
    found = [("post", url, rule.form(cast)), ("get", url, dict(parse_qsl(urlsplit(url).query)))]
    if rule.kind != "post":
        page = client.get(url, follow=True)
        if page.get("Content-Type", "").startswith("text/html"):
            for offer in Forms(page.wsgi_request.get_full_path(), page.content.decode()).buttons:
                found.append((offer.method, offer.address, dict([*offer.fields, offer.button])))
    forms = defaultdict(list)
    for method, action, sent in found:
        if fields := {name: value for name, value in sent.items() if name and name not in GUARDS}:
            forms[method, action, *fields].append(fields)
    return forms


def send(client, method, action, form):
    """Returns the response, and whether the request stored anything. Nothing that it stored is kept."""
    statements = []

    def noted(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(noted):
        if method == "post":
            response = client.post(action, form)
        else:
            response = client.get(f"{urlsplit(action).path}?{urlencode(form, doseq=True)}")
        transaction.set_rollback(True)
    return response, any(map(STORES.match, statements))


@pytest.mark.parametrize("rule", all_rules(), ids=str)
def test_nonsense_never_gives_a_server_error(rule, cast, settings, record_property):
    url, chance, sent, stored = rule.url(cast), random.Random(str(rule)), 0, 0
    # With this, the mail server that half of the requests are given is only a list in memory.
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    for role in [role for role in rule.roles if role in ("facilitator", "participant")] or rule.roles[-1:]:
        client = Client()
        if user := cast.user(role):
            client.force_login(user)
        cookies = {name: cookie.value for name, cookie in client.cookies.items()}
        for (method, action, *_), variants in forms_of(rule, cast, url, client).items():
            for number in range(ROUNDS):
                settings.EMAIL_HOST = "mail.sample.invalid" if number % 2 else ""
                form = spoiled(chance.choice(variants), chance)
                client.cookies.load(cookies)
                response, has_stored = send(client, method, action, form)
                sent, stored = sent + 1, stored + has_stored
                assert response.status_code < 500, f"{method} {action} {str(form)[:500]}"
    record_property("requests", sent)
    record_property("stored", stored)
