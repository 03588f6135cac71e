"""A form that was drawn for one person is never saved as another's."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from crystals.models import Draft
from tests.routes import all_rules
from workshops.passes import issue_pass


@pytest.fixture
def draft_url(cast):
    return reverse("draft_save", args=[cast.workshop.pk, cast.topic.pk, "video"])


def owners_in(page):
    forms = re.findall(r'<form[^>]*method="post".*?</form>', page, re.DOTALL)
    return {"".join(re.findall(r'name="form_owner" value="(\d+)"', form)) for form in forms}


@pytest.mark.parametrize("route", ["activity", "account_settings", "workshop_settings"])
def test_forms_and_htmx_requests_say_whose_they_are(client, cast, route):
    rule = next(rule for rule in all_rules() if rule.route == route)
    client.force_login(cast.facilitator.user)
    page = client.get(rule.url(cast)).text
    assert owners_in(page) == {str(cast.facilitator.user_id)}
    assert f'"X-Form-Owner": "{cast.facilitator.user_id}"' in page


def test_so_do_the_admins_and_a_visitors_do_not(client, cast):
    assert owners_in(client.get(reverse("account_login")).text) == {""}
    client.force_login(cast.admin)
    page = client.get(reverse("admin:workshops_workshop_change", args=[cast.workshop.pk])).text
    assert owners_in(page) == {str(cast.admin.pk)}


def test_anothers_form_is_refused_and_its_words_are_given_back(cast, draft_url):
    # Signing in has also spoilt the form's token, which is not the cause to give.
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.classmate.user)
    answer = client.post(draft_url, {"text": "Her own words", "form_owner": cast.participant.user_id})
    assert answer.status_code == 403 and "Someone else has signed in" in answer.text
    assert "Her own words" in answer.text and not Draft.objects.exists()


def test_a_fresh_fragment_does_not_make_an_old_page_the_newcomers(client, cast, draft_url):
    client.force_login(cast.classmate.user)
    form = {"text": "Her own words", "form_owner": cast.classmate.user_id}
    assert (
        client.post(draft_url, form, headers={"X-Form-Owner": str(cast.participant.user_id)}).status_code
        == 403
    )


def test_its_owner_and_a_program_that_names_none_get_through(client, cast, draft_url):
    client.force_login(cast.participant.user)
    for owner in ({"form_owner": cast.participant.user_id}, {}):
        assert client.post(draft_url, {"text": "Words", **owner}).status_code == 200


def test_after_a_sign_in_expires_the_form_leads_to_signing_in(client, cast, draft_url):
    answer = client.post(draft_url, {"text": "Words", "form_owner": cast.participant.user_id})
    assert answer.url.startswith(reverse("account_login"))


def test_the_holder_of_a_pass_is_its_participant(client, cast, draft_url):
    client.post(issue_pass(cast.classmate, cast.facilitator))
    sent = [
        client.post(draft_url, {"text": "Words", "form_owner": place.user_id}).status_code
        for place in (cast.participant, cast.classmate)
    ]
    assert sent == [403, 200]
