"""Every form that anyone fills in either refuses a stale save, or says here why it need not."""

from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import resolve

from accounts.stale_saves import STAMP
from tests.offers import Page
from tests.routes import all_rules

pytestmark = pytest.mark.slow

# Hidden fields that tell the server what the page was drawn from.
GUARDS = {STAMP, "seen", "version", "step"}
REASONS = {
    "It adds something new.": """
        announce campaign_import crystal_grant crystal_grant_everyone discussion_ask discussion_point
        first_admin invite_person join member_work roster_preview submission submission_reply
        workshop_create workshop_people workshop_run_again battle_setup session_walk_in
    """,
    "It can be done only once.": """
        account_delete activity award_revoke battle_close battle_die confidence_survey paper_correct
        paper_pile sign_in_link
    """,
    "It replaces the one value that its sender has come to replace.": """
        change_address change_password session_postpone
    """,
    "It is one person's own switches, and must work from a mail program too.": "mail_choices unsubscribe",
    "Each tick carries the stamp of the work that was read.": "review_many",
    "Each field compares itself with a hidden copy of what it was drawn with.": "campaign_schedule",
}
EXCUSED = {route for routes in REASONS.values() for route in routes.split()}


class FilledIn(Page):
    """Notes which forms have something to type or choose."""

    def add_field(self, form, kind, given):
        super().add_field(form, kind, given)
        if kind != "hidden":
            form.attributes["is_filled_in"] = True


def is_guard(name):
    return name.rpartition("-")[2] in GUARDS


def unguarded_routes(address, html):
    page = FilledIn(address, html)
    return {
        resolve(urlsplit(offer.address).path).view_name
        for form in page.forms.values()
        if form.attributes.get("is_filled_in") and not any(is_guard(name) for name, _ in form.fields)
        for offer in (page.press(form, button) for button in form.buttons or [{"in_main": True}])
        if offer.method == "post"
    }


@pytest.mark.parametrize("rule", [rule for rule in all_rules() if rule.kind == "page"], ids=str)
def test_each_form_has_a_guard_or_a_reason(rule, cast):
    url = rule.url(cast)
    for role in [role for role in rule.roles if role in ("facilitator", "participant")] or rule.roles[-1:]:
        client = Client()
        if user := cast.user(role):
            client.force_login(user)
        page = client.get(url, follow=True)
        unguarded = unguarded_routes(page.request["PATH_INFO"], page.text) - EXCUSED
        assert not unguarded, "Base its form on StaleSafeForm and draw the stamp, or add it to REASONS."


def test_a_form_without_a_guard_is_noticed():
    form = '<form method="post">{}<input name="name" value="Ada"><button>Save</button></form>'
    assert unguarded_routes("/join/", form.format("")) == {"join"}
    assert not unguarded_routes("/join/", form.format(f'<input type="hidden" name="{STAMP}" value="a">'))


def test_every_reason_is_for_a_route_that_exists():
    assert {rule.route for rule in all_rules()} >= EXCUSED
