"""Whatever a page offers someone, it does not then refuse them.

Each link and button of each page is tried and taken back, and so is each new link where a button leads.
"""

from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from django.db import transaction
from django.test import Client

from tests.offers import Offer, Page
from tests.routes import all_rules

pytestmark = pytest.mark.sweep

SITE = "http://testserver/"
DEAD_ENDS = (403, 404, 405)
MOST_REDIRECTS = 8
# The bars are alike on every page, so they are tried only on these.
WITH_BARS = ("home", "workshop_home", "held_pass", "games")


def is_dead_end(offer, response):
    drawn = [template.name for template in response.templates]
    if response.status_code == 404 and offer.fields and drawn and "site/error.html" not in drawn:
        return False  # The form again, saying that the code which we made up is nobody's.
    return response.status_code in DEAD_ENDS or response.status_code >= 500


class Visitor:
    def __init__(self, user):
        self.client = Client(raise_request_exception=False)
        if user:
            self.client.force_login(user)
        self.tried, self.dead_ends = set(), []

    def send(self, offer):
        """The page on which this ends, if it ends on one of ours."""
        fields = urlencode([pair for pair in (*offer.fields, offer.button) if pair[0]])
        address, headers = offer.address, {"HX-Request": "true"} if offer.by_htmx else {}
        if offer.method == "post":
            response = self.client.post(address, fields, "application/x-www-form-urlencoded", headers=headers)
        else:
            address = urlsplit(address)._replace(query=fields).geturl() if fields else address
            response = self.client.get(address, headers=headers)
        for _ in range(MOST_REDIRECTS):
            if not (onward := response.get("Location") or response.get("HX-Redirect")):
                break
            if not (address := urljoin(address, onward)).startswith(SITE):
                return None
            response = self.client.get(address)
        if onward or is_dead_end(offer, response):
            pressed = "=".join(offer.button).strip("=")
            self.dead_ends.append(
                f"{offer.method} {offer.address} {pressed}: {response.status_code} at {address}"
            )
        elif response.get("Content-Type", "").startswith("text/html") and not response.streaming:
            return Page(address, response.content.decode())
        return None

    def try_each(self, offers, with_bars=False):
        for offer in offers:
            if offer in self.tried or not offer.address.startswith(SITE) or not (offer.in_main or with_bars):
                continue
            self.tried.add(offer)
            cookies = {name: cookie.value for name, cookie in self.client.cookies.items()}
            with transaction.atomic():
                if (page := self.send(offer)) and offer.method == "post":
                    self.try_each(page.links)
                transaction.set_rollback(True)
            self.client.cookies.clear()
            self.client.cookies.load(cookies)


def roles_of(rule):
    """To a page that anyone may open, a classmate, an admin and an outsider are just people signed in."""
    if "visitor" in rule.allowed and rule.route not in WITH_BARS:
        return [role for role in rule.roles if role in ("participant", "visitor")]
    return rule.roles


@pytest.mark.parametrize("rule", [rule for rule in all_rules() if rule.kind == "page"], ids=str)
def test_no_link_or_button_is_a_dead_end(rule, cast):
    start, faults = Offer("get", urljoin(SITE, rule.url(cast))), []
    for role in roles_of(rule):
        visitor = Visitor(cast.user(role))
        with transaction.atomic():
            if page := visitor.send(start):
                visitor.try_each([*page.links, *page.buttons], with_bars=rule.route in WITH_BARS)
            transaction.set_rollback(True)
        faults += [f"{role}: {dead_end}" for dead_end in visitor.dead_ends]
    assert not faults, "\n".join(faults)


def test_a_dead_link_and_a_refused_button_are_noticed(cast):
    html = f"""<main><a href="/nowhere/">Go</a><a href="/">Home</a><form method="post">
        <input name="name"><button formaction="/workshops/{cast.workshop.pk}/settings/">Save</button>
        <button formaction="/nowhere/">Send</button></form>"""
    page, visitor = Page(SITE, html), Visitor(cast.participant.user)
    visitor.try_each([*page.links, *page.buttons])
    assert [dead_end.split(": ")[1][:3] for dead_end in visitor.dead_ends] == ["404", "403", "404"]
