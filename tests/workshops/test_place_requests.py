"""Ada is on the roster and has a hero. She joins by code, with an address that anyone could have typed."""

import pytest
from django.urls import reverse

from accounts.models import User
from tests.accounts.factories import PASSWORD
from tests.accounts.visits import signed_in, told, who
from tests.characters.factories import CharacterFactory
from workshops.doubles import likely_doubles
from workshops.members import add_place, remove_member
from workshops.models import PlaceRequest

ADA = {"name": "Ada", "email": "ada@example.edu", "password": PASSWORD}
POLL = {"HX-Request": "true"}


@pytest.fixture
def place(cast):
    place = add_place(cast.workshop, "A. Okafor", ADA["email"])
    CharacterFactory(membership=place)
    return place


@pytest.fixture
def waiting(cast, client, place):
    """The address of her page."""
    for _ in range(2):
        page = client.post(cast.workshop.join_path, ADA, follow=True)
    assert "A place is waiting for you" in page.text
    return page.request["PATH_INFO"]


@pytest.fixture
def answer(cast, waiting):
    url = reverse("answer_place_request", args=[cast.workshop.pk, PlaceRequest.objects.get().pk])
    return lambda word: signed_in(cast.facilitator.user).post(url, {"answer": word})


def test_she_makes_no_second_row_and_sees_nothing_until_one_tap_lets_her_in(
    cast, client, place, waiting, answer
):
    home = reverse("workshop_home", args=[cast.workshop.pk])
    assert cast.workshop.memberships.count() == 4 and client.get(home).status_code == 404
    assert waiting in client.get(reverse("home")).text
    assert client.get(waiting, headers=POLL).status_code == 204
    assert "Yes, let them in" in signed_in(cast.facilitator.user).get(home).text
    assert "Ada is in" in told(answer("yes"))
    assert "answered already" in told(answer("no"))
    assert client.get(waiting, headers=POLL)["HX-Refresh"] and client.get(waiting).url == home
    assert who(client).memberships.get() == place


def test_someone_else_is_told_and_joins_as_a_new_person(cast, client, place, waiting, answer):
    answer("no")
    assert "was not confirmed" in client.get(cast.workshop.join_path, follow=True).text
    client.post(waiting)
    assert who(client).memberships.get() != place and likely_doubles(cast.workshop) == []


def test_she_need_not_wait_and_is_then_pointed_out_as_a_double(cast, client, place, waiting, answer):
    client.post(waiting)
    assert [double[:2] for double in likely_doubles(cast.workshop)] == [
        (place, who(client).memberships.get())
    ]
    assert "answered already" in told(answer("yes"))


def test_her_personal_link_or_a_confirmed_address_ends_the_wait(client, place, waiting):
    User.objects.update(email_confirmed=True)
    assert "Take my place" in client.get(waiting).text
    client.post(place.invitation.path)
    assert who(client).memberships.get() == place and not PlaceRequest.objects.exists()


@pytest.mark.parametrize("change", ["taken", "removed", "readdressed"])
def test_a_place_that_is_no_longer_waiting_cannot_be_given(cast, client, place, waiting, answer, change):
    if change == "taken":
        signed_in(cast.outsider.user).post(place.invitation.path)
    elif change == "removed":
        remove_member(place)
    else:
        page = reverse("workshop_member", args=[cast.workshop.pk, place.pk])
        signed_in(cast.facilitator.user).post(page, {"name": place.name, "email": "other@example.edu"})
    answer("yes")
    assert not who(client).memberships.exists() and "was not confirmed" in client.get(waiting).text


def test_the_facilitators_list_is_sent_only_when_it_has_changed(cast, waiting):
    desk, url = signed_in(cast.facilitator.user), reverse("place_requests", args=[cast.workshop.pk])
    assert ADA["email"] in desk.get(url, {"shown": ""}).text
    assert desk.get(url, {"shown": PlaceRequest.objects.get().pk}).status_code == 204
