import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from tests.accounts.factories import UserFactory
from tests.accounts.visits import link_in, sign_in, signed_in, told, who


def edit(admin, user, **ticked):
    form = {"name": user.name, "email": user.email, "is_active": "on", **ticked}
    return signed_in(admin).post(reverse("admin:accounts_user_change", args=[user.pk]), form)


def test_an_admin_says_who_may_create_workshops(cast):
    user = cast.participant.user
    edit(cast.admin, user, may_create_workshops="on")
    assert who(sign_in(user.email)[0]).can_create_workshops


def test_a_new_account_comes_with_its_sign_in_link(cast, client):
    form = {"name": "Ada", "email": "ADA@example.edu", "is_active": "on"}
    response = signed_in(cast.admin).post(reverse("admin:accounts_user_add"), form)
    client.post(link_in(told(response)))
    assert who(client).email == "ada@example.edu"


def test_an_admin_cannot_take_away_their_own_rights(cast):
    edit(cast.admin, cast.admin, is_active="")
    assert User.objects.filter(pk=cast.admin.pk, is_staff=True, is_active=True).exists()


@pytest.mark.parametrize("confirmed", [False, True])
def test_becoming_an_admin_shuts_out_whoever_opened_an_unconfirmed_account(cast, confirmed):
    user = UserFactory(email_confirmed=confirmed)
    holder = signed_in(user)
    response = edit(cast.admin, user, is_staff="on")
    assert bool(who(holder)) == bool(who(sign_in(user.email)[0])) == confirmed
    if not confirmed:
        owner = Client()
        owner.post(link_in(told(response)))
        assert who(owner).is_superuser


def test_an_admin_gives_a_workshop_a_facilitator_but_not_an_unproven_holder(cast):
    user = cast.outsider.user
    holder = signed_in(user)
    form = {"name": "Renamed", "time_zone": "UTC", "new_facilitator": user.email}
    signed_in(cast.admin).post(reverse("admin:workshops_workshop_change", args=[cast.workshop.pk]), form)
    assert cast.workshop.memberships.get(user=user).is_facilitator
    assert who(holder) is None


def test_the_lists_and_forms_open(cast):
    client = signed_in(cast.admin)
    for model, row in (("accounts_user", cast.facilitator.user), ("workshops_workshop", cast.workshop)):
        assert cast.facilitator.name in client.get(reverse(f"admin:{model}_changelist")).text
        assert cast.facilitator.name in client.get(reverse(f"admin:{model}_change", args=[row.pk])).text


def test_an_address_in_use_is_refused_once_and_in_plain_words(cast):
    holder, desk = cast.classmate.user, signed_in(cast.admin)
    added = desk.post(reverse("admin:accounts_user_add"), {"name": "Ada", "email": holder.email.upper()})
    for response in (added, edit(cast.admin, cast.participant.user, email=holder.email)):
        errors = response.context["adminform"].form.errors
        assert errors == {"email": [f"The account of {holder.name} already uses this address."]}
