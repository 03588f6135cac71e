from datetime import timedelta

import pytest
from django.test import Client, RequestFactory
from django.urls import reverse
from django.utils import timezone

from accounts import limits
from accounts.models import Tally
from tests.accounts.factories import PASSWORD, UserFactory
from tests.accounts.visits import sign_in, signed_in, who

pytestmark = pytest.mark.django_db


def test_an_address_signs_in_whatever_its_case():
    user = UserFactory(email="Ada@Example.edu")
    assert who(sign_in(" ADA@example.EDU ")[0]) == user


def test_a_switched_off_account_cannot_sign_in():
    client, response = sign_in(UserFactory(is_active=False).email)
    assert who(client) is None and "switched this account off" in response.text


def test_only_the_password_shows_that_an_account_is_switched_off():
    assert "do not match" in sign_in(UserFactory(is_active=False).email, "a guess")[1].text


def test_a_room_behind_one_address_mistypes_and_still_gets_in():
    for user in UserFactory.create_batch(30):
        for typo in ("one", "two"):
            assert "do not match" in sign_in(user.email, typo)[1].text
        assert who(sign_in(user.email)[0]) == user


def test_ten_wrong_passwords_stop_that_network_for_a_while_but_not_the_owner_elsewhere():
    user = UserFactory()
    for _ in range(10):
        sign_in(user.email, "wrong")
    client, response = sign_in(user.email)
    assert who(client) is None
    assert "Too many wrong passwords. Try again in 10 minutes." in response.text
    assert who(sign_in(user.email, network="192.0.2.2")[0]) == user
    Tally.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert who(sign_in(user.email)[0]) == user


@pytest.mark.parametrize(
    "limit, key",
    [(limits.PASSWORDS_BY_ACCOUNT, "ada@example.edu"), (limits.PASSWORDS_BY_NETWORK, "192.0.2.1")],
)
def test_guesses_spread_over_networks_or_accounts_are_limited_too(limit, key):
    user = UserFactory(email="ada@example.edu")
    limit.spend(key)
    Tally.objects.update(count=limit.tries - 1)
    sign_in(user.email, "wrong")
    assert f"Too many {limit.what}" in sign_in(user.email)[1].text


def test_right_passwords_are_not_counted():
    user = UserFactory()
    assert all(who(sign_in(user.email)[0]) == user for _ in range(12))


def test_the_admins_own_sign_in_page_shares_the_limit():
    admin = UserFactory(admin=True)
    for _ in range(10):
        sign_in(admin.email, "wrong")
    client = Client(REMOTE_ADDR="192.0.2.1")
    client.post(reverse("admin:login"), {"username": admin.email, "password": PASSWORD})
    assert who(client) is None


def test_an_ipv6_subscriber_is_one_network():
    def network(address):
        return limits.address_of(RequestFactory().get("/", REMOTE_ADDR=address))

    assert network("2001:db8::1") == network("2001:db8::2") != network("2001:db8:0:1::1")
    assert network("::ffff:192.0.2.7") == "192.0.2.7"


def test_a_new_password_needs_the_old_one_and_signs_other_devices_out():
    user = UserFactory()
    here, elsewhere = signed_in(user), signed_in(user)
    form = {"new_password": "a quite new phrase", "current_password": "wrong"}
    assert "That is not your password" in here.post(reverse("change_password"), form).text
    here.post(reverse("change_password"), {**form, "current_password": PASSWORD})
    assert (who(here), who(elsewhere)) == (user, None)
    assert who(sign_in(user.email, "a quite new phrase")[0]) == user


def test_a_changed_address_is_no_longer_confirmed_and_cannot_be_anothers():
    user, other = UserFactory(email_confirmed=True), UserFactory()
    client, url = signed_in(user), reverse("change_address")
    assert (
        "already uses" in client.post(url, {"email": other.email.upper(), "current_password": PASSWORD}).text
    )
    client.post(url, {"email": "New@example.edu", "current_password": PASSWORD})
    user.refresh_from_db()
    assert (user.email, user.email_confirmed) == ("new@example.edu", False)


def test_a_new_name_reaches_the_persons_workshops(cast):
    signed_in(cast.participant.user).post(reverse("account_settings"), {"name": " Ada\nOkafor "})
    cast.participant.refresh_from_db()
    assert cast.participant.name == "Ada Okafor"
