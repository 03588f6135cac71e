"""An archived workshop offers nothing that it would then refuse."""

from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import transaction
from django.urls import resolve, reverse

from goblin_site.archived import EDITING_PAGES
from tests.accounts.visits import signed_in, told
from tests.routes import MEMBERS, all_rules
from workshops.models import Workshop

PAGES = [rule for rule in all_rules() if rule.kind == "page" and rule.allowed and rule.allowed <= MEMBERS]
HOW = "Leave it out while workshop.archived, or add the page to EDITING_PAGES in goblin_site/archived.py."


class Offers(HTMLParser):
    """Where a page's buttons and writing boxes post to, and where its links lead."""

    def __init__(self, response):
        super().__init__()
        self.here, self.action, self.posts, self.links = response.request["PATH_INFO"], None, set(), set()
        self.feed(response.text)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        if tag == "form" and given.get("method") == "post":
            self.action = urljoin(self.here, given.get("action", ""))
        elif tag in ("button", "textarea") and self.action and given.get("type") != "button":
            self.posts.add(self.action)
        if "hx-post" in given:
            self.posts.add(urljoin(self.here, given["hx-post"]))
        if tag == "a" and given.get("href", "").startswith("/workshops/"):
            self.links.add(resolve(urlsplit(given["href"]).path).view_name)

    def handle_endtag(self, tag):
        if tag == "form":
            self.action = None


def is_refused(client, address):
    with transaction.atomic():
        response = client.post(address)
        transaction.set_rollback(True)
    return response.status_code == 403 and "This workshop is archived" in response.text


@pytest.mark.sweep
@pytest.mark.parametrize("rule", PAGES, ids=str)
def test_no_button_or_link_ends_in_a_refusal(rule, cast):
    url, faults = rule.url(cast), set()
    Workshop.objects.update(archived=True)
    for role in set(rule.roles) - {"classmate"}:
        client = signed_in(cast.user(role))
        page = client.get(url, follow=True)
        assert page.status_code == 200
        offers = Offers(page)
        faults |= {address for address in offers.posts if is_refused(client, address)}
        faults |= offers.links & EDITING_PAGES
    assert not faults, f"{rule} offers {sorted(faults)}. {HOW}"


def test_an_old_link_to_an_editing_page_says_why_and_tells_an_outsider_nothing(cast):
    Workshop.objects.update(archived=True)
    url = reverse("invite_person", args=[cast.workshop.pk])
    assert "reopen the workshop" in told(signed_in(cast.facilitator.user).get(url))
    assert signed_in(cast.outsider.user).get(url).status_code == 404
