"""Seeded nonsense, sent to every form and query string, never gives a server error."""

import os
import random
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client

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


class Forms(HTMLParser):
    """Each form of a page as (method, address, fields); a file field's value is None."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            method = "post" if "hx-post" in given else given.get("method", "get").lower()
            self.found.append((method, given.get("hx-post") or given.get("action") or "", {}))
        elif self.found and given.get("name") and given["name"] not in GUARDS:
            value = given.get("value") or ("Some words." if tag == "textarea" else "1")
            self.found[-1][2].setdefault(given["name"], None if given.get("type") == "file" else value)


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
    forms = [("post", url, rule.form(cast)), ("get", url, dict(parse_qsl(urlsplit(url).query)))]
    if rule.kind != "post":
        page = client.get(url, follow=True)
        if page.get("Content-Type", "").startswith("text/html"):
            for method, action, fields in Forms(page.content.decode()).found:
                forms.append((method, urljoin(page.request["PATH_INFO"], action), fields))
    return {(method, action, *fields): (method, action, fields) for method, action, fields in forms if fields}


@pytest.mark.parametrize("rule", all_rules(), ids=str)
def test_nonsense_never_gives_a_server_error(rule, cast, record_property):
    url, chance, sent = rule.url(cast), random.Random(str(rule)), 0
    for role in [role for role in rule.roles if role in ("facilitator", "participant")] or rule.roles[-1:]:
        client = Client()
        if user := cast.user(role):
            client.force_login(user)
        cookies = {name: cookie.value for name, cookie in client.cookies.items()}
        for method, action, fields in forms_of(rule, cast, url, client).values():
            for _ in range(ROUNDS):
                form = spoiled(fields, chance)
                client.cookies.load(cookies)
                with transaction.atomic():
                    if method == "post":
                        response = client.post(action, form)
                    else:
                        response = client.get(f"{urlsplit(action).path}?{urlencode(form, doseq=True)}")
                    transaction.set_rollback(True)
                sent += 1
                assert response.status_code < 500, f"{method} {action} {str(form)[:500]}"
    record_property("requests", sent)
