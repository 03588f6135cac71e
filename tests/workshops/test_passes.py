"""A facilitator can use a pass themself, so these ask what its holder can reach."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from tests.accounts.visits import sign_in, signed_in, told, who
from tests.routes import all_rules
from tests.workshops.factories import MembershipFactory
from workshops import members
from workshops.models import Pass, Role
from workshops.passes import issue_pass


@pytest.fixture
def holder(cast):
    client = Client()
    client.post(issue_pass(cast.participant, cast.facilitator))
    return client


def gets_in(client, workshop):
    return client.get(reverse("class_gallery", args=[workshop.pk])).status_code == 200


def test_a_pass_opens_the_workshop_once_and_leaves_the_password_alone(cast, client):
    url = reverse("issue_pass", args=[cast.workshop.pk, cast.participant.pk])
    link = signed_in(cast.facilitator.user).post(url).context["url"]
    assert client.get(link).status_code == 200 and not gets_in(client, cast.workshop)
    client.post(link)
    assert gets_in(client, cast.workshop) and who(client) is None
    assert client.get(reverse("home")).url == reverse("workshop_home", args=[cast.workshop.pk])
    assert Client().post(link).status_code == 404
    assert who(sign_in(cast.participant.user.email)[0]) == cast.participant.user


@pytest.mark.parametrize("facilitator", [False, True])
def test_a_pass_opens_no_workshop_that_the_account_joins_later(cast, holder, facilitator):
    other = MembershipFactory(user=cast.participant.user, facilitator=facilitator).workshop
    assert gets_in(holder, cast.workshop) and not gets_in(holder, other)
    assert other.name not in holder.get(reverse("workshop_home", args=[cast.workshop.pk])).text


def test_outside_its_workshop_a_pass_is_no_better_than_a_visitor(cast, holder):
    User.objects.update(may_create_workshops=True)
    rules = [rule for rule in all_rules() if "visitor" not in rule.allowed and rule.allowed >= {"outsider"}]
    assert {"change_password", "change_address", "account_settings"} <= {rule.route for rule in rules}
    for rule in rules:
        response = holder.post(rule.url(cast), rule.form(cast))
        turned_to = (reverse("account_login"), f"/workshops/{cast.workshop.pk}/")
        assert response.status_code in (403, 404, 405) or response.url.startswith(turned_to), rule


def dismiss_issuer(cast):
    MembershipFactory(workshop=cast.workshop, facilitator=True)
    members.remove_member(cast.facilitator)


ENDINGS = {
    "becomes an admin": lambda cast: User.objects.update(is_staff=True),
    "becomes a facilitator": lambda cast: members.set_role(cast.participant, Role.FACILITATOR),
    "is removed and brought back": lambda cast: [
        act(cast.participant) for act in (members.remove_member, members.restore_member)
    ],
    "is switched off": lambda cast: User.objects.update(is_active=False),
    "signs in": lambda cast: sign_in(cast.participant.user.email),
    "gets another pass": lambda cast: issue_pass(cast.participant, cast.facilitator),
    "waits too long": lambda cast: Pass.objects.update(expires_at=timezone.now()),
    "loses the facilitator who made it": dismiss_issuer,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_pass_ends_when_the_participant(cast, holder, ending):
    assert gets_in(holder, cast.workshop)
    ENDINGS[ending](cast)
    assert not gets_in(holder, cast.workshop)


@pytest.mark.parametrize("traits", [{"user__admin": True}, {"facilitator": True}])
def test_there_is_no_pass_for_an_admin_or_a_facilitator(cast, traits):
    place = MembershipFactory(workshop=cast.workshop, **traits)
    response = signed_in(cast.facilitator.user).post(reverse("issue_pass", args=[cast.workshop.pk, place.pk]))
    assert "Only an admin" in told(response) and not Pass.objects.exists()


def test_there_is_no_pass_for_another_workshops_member(cast):
    url = reverse("issue_pass", args=[cast.outsider.workshop_id, cast.participant.pk])
    assert signed_in(cast.outsider.user).post(url).status_code == 404


def test_the_holder_can_sign_out(cast, holder):
    holder.post(holder.get(reverse("account_settings")).url)
    assert not gets_in(holder, cast.workshop)
