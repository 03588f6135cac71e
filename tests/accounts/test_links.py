import pytest
from allauth.socialaccount.models import SocialAccount
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.first_admin import setup_path
from accounts.models import SignInLink, User
from accounts.sign_in_links import sign_in_path
from tests.accounts.factories import PASSWORD, UserFactory
from tests.accounts.visits import link_in, sign_in, signed_in, told, who

pytestmark = pytest.mark.django_db
FORM = {"name": "Ada", "email": "ada@example.edu", "password": PASSWORD}


def test_the_set_up_link_makes_one_admin_and_never_works_again(client):
    path, spare = setup_path(), setup_path()
    client.post(path, FORM)
    assert who(client).is_superuser and who(client).can_create_workshops
    assert setup_path() is None
    User.objects.all().delete()
    assert [Client().post(link, FORM).status_code for link in (path, spare)] == [404, 404]


def test_a_sign_in_link_is_no_set_up_link(client):
    token = sign_in_path(UserFactory()).split("/")[-2]
    assert client.post(reverse("first_admin", args=[token]), FORM).status_code == 404


def test_the_first_admin_needs_a_sound_password(client):
    assert "too common" in client.post(setup_path(), {**FORM, "password": "password"}).text


def test_a_sign_in_link_survives_being_looked_at_and_works_once(client):
    user = UserFactory()
    path = sign_in_path(user)
    assert client.get(path).status_code == 200 and who(client) is None
    client.post(path)
    assert who(client) == user
    assert Client().post(path).status_code == 404


def test_a_sign_in_link_ends_when_replaced_or_old(client):
    user = UserFactory()
    first, second = sign_in_path(user), sign_in_path(user)
    assert [client.get(path).status_code for path in (first, second)] == [404, 200]
    SignInLink.objects.update(expires_at=timezone.now())
    assert client.get(second).status_code == 404


def test_the_console_lets_a_locked_out_admin_choose_a_new_password(client, capsys):
    admin = UserFactory(admin=True)
    call_command("sign_in_link", admin.email)
    client.post(capsys.readouterr().out.strip(), {"password": "a quite new phrase"})
    assert who(sign_in(admin.email, "a quite new phrase")[0]) == admin


def test_a_mailed_link_takes_the_account_from_whoever_opened_it_under_that_address(client, smtp):
    user = UserFactory()
    squatter = signed_in(user)
    SocialAccount.objects.create(user=user, provider="campus", uid="squatter")
    client.post(reverse("forgotten_password"), {"email": user.email})
    client.post(link_in(smtp.messages[0].get_content()), {"password": "a quite new phrase"})
    assert who(client).email_confirmed
    assert who(squatter) is None and not SocialAccount.objects.exists()


def test_an_unknown_address_gets_the_same_answer_and_no_mail(client, smtp):
    assert "If x@example.edu has" in told(
        client.post(reverse("forgotten_password"), {"email": "x@example.edu"})
    )
    assert smtp.messages == []


def test_nobody_can_be_flooded_with_mail(client, smtp):
    email = UserFactory().email
    for _ in range(6):
        response = client.post(reverse("forgotten_password"), {"email": email})
    assert len(smtp.messages) == 5 and "Too many messages" in response.text


@pytest.mark.parametrize(
    "setting, value, cause",
    [("EMAIL_HOST_PASSWORD", "wrong", "user name or password"), ("EMAIL_USE_TLS", True, "kind of security")],
)
def test_a_mail_failure_is_shown(client, smtp, settings, setting, value, cause):
    setattr(settings, setting, value)
    assert cause in client.post(reverse("forgotten_password"), {"email": UserFactory().email}).text


def test_links_mailed_to_an_old_address_die_with_it(smtp):
    user = UserFactory()
    client = signed_in(user)
    client.post(reverse("forgotten_password"), {"email": user.email})
    client.post(reverse("send_confirmation"))
    client.post(reverse("change_address"), {"email": "dean@example.edu", "current_password": PASSWORD})
    assert [client.get(link_in(mail.get_content())).status_code for mail in smtp.messages] == [404, 404]


def test_only_the_signed_in_holder_can_confirm_an_address(smtp):
    client = signed_in(UserFactory())
    client.post(reverse("send_confirmation"))
    path = link_in(smtp.messages[0].get_content())
    Client().get(path)
    assert not who(client).email_confirmed
    client.get(path)
    assert who(client).email_confirmed
