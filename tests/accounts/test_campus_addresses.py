"""Whose word confirms an address, and what follows from it."""

import pytest
from allauth.socialaccount.models import SocialAccount
from django.test import Client
from django.urls import reverse

from accounts.models import SignInLink, User
from accounts.sign_in_links import issue_token, use_link
from tests.accounts.factories import PASSWORD, UserFactory
from tests.accounts.visits import signed_in, told, who
from tests.characters.factories import CharacterFactory
from workshops.members import add_place

EMAIL = "ada@example.edu"
ADA = {"email": EMAIL}


@pytest.mark.parametrize(
    "id_token, userinfo, trusted, linked",
    [
        (ADA | {"xms_edov": True}, ADA, [], True),
        (ADA | {"xms_edov": "1"}, {}, [], True),
        (ADA | {"email_verified": "true"}, {"email": EMAIL.upper()}, [], True),
        ({}, ADA | {"email_verified": True}, [], True),
        (ADA, ADA, ["example.edu"], True),
        (ADA, ADA, [], False),
        (ADA, ADA, ["ample.edu", "edu", "staff.example.edu"], False),
        (ADA | {"xms_edov": False}, ADA, ["example.edu"], False),
        ({"xms_edov": False}, ADA, ["example.edu"], False),
        ({}, ADA | {"email_verified": "false"}, ["example.edu"], False),
        (ADA | {"xms_edov": True}, ADA | {"email_verified": False}, [], False),
        ({"email": "eve@example.edu", "xms_edov": True}, ADA, [], False),
        ({"xms_edov": True}, ADA, [], False),
    ],
)
def test_only_a_verified_address_links_accounts(provider, id_token, userinfo, trusted, linked):
    user, client = UserFactory(email=EMAIL, email_confirmed=True), Client()
    provider.id_token, provider.userinfo, provider.options["trusted_domains"] = id_token, userinfo, trusted
    response = provider.sign_in(client)
    assert who(client) == (user if linked else None)
    assert SocialAccount.objects.exists() == linked
    assert ("cannot be sure that it is yours" in told(response)) != linked


def test_a_rostered_person_whom_entra_vouches_for_takes_up_their_own_place(provider, cast, client):
    place = add_place(cast.workshop, "Sample Ada", EMAIL)
    CharacterFactory(membership=place)
    provider.id_token = ADA | {"xms_edov": True}
    provider.sign_in(client)
    client.post(cast.workshop.join_path)
    assert list(who(client).memberships.all()) == [place]


def test_the_id_token_is_enough_for_a_provider_without_userinfo(provider):
    provider.described["userinfo_endpoint"] = None
    provider.id_token = ADA | {"given_name": "Ada", "family_name": "Okafor", "xms_edov": True}
    provider.sign_in()
    user = User.objects.get()
    assert (user.email, user.name, user.email_confirmed) == (EMAIL, "Ada Okafor", True)


def test_an_earlier_account_is_confirmed_at_its_next_sign_in_and_then_outlives_a_forgotten_password(provider):
    provider.sign_in()
    assert not User.objects.get().email_confirmed
    provider.id_token = ADA | {"xms_edov": True}
    provider.sign_in()
    issue_token(User.objects.get(), mailed=True)
    assert use_link(SignInLink.objects.get(), PASSWORD)
    assert SocialAccount.objects.count() == 1


def test_someone_with_a_password_can_disconnect_even_twice(provider):
    provider.sign_in()
    user = User.objects.get()
    user.set_password(PASSWORD)
    user.save()
    others = SocialAccount.objects.create(user=UserFactory(), provider="campus", uid="ben")
    client = signed_in(user)
    assert reverse("campus_disconnect") in client.get(reverse("account_settings")).text
    for _ in range(2):
        assert "is disconnected" in told(client.post(reverse("campus_disconnect")))
    assert list(SocialAccount.objects.all()) == [others]


def test_nobody_can_disconnect_their_only_way_in(provider, client):
    provider.sign_in(client)
    assert "Set a password first" in told(client.post(reverse("campus_disconnect")))
    assert SocialAccount.objects.exists()
