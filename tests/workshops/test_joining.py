import pytest
from django.test import Client
from django.urls import reverse

from accounts import limits
from accounts.models import Tally, User
from characters.choosing import choose_class
from characters.models import CharacterClass
from tests.accounts.factories import PASSWORD, UserFactory
from tests.accounts.visits import agree, signed_in, who
from tests.racing import race
from tests.workshops.factories import WorkshopFactory
from workshops.members import add_place, remove_member
from workshops.models import Attendance, Role

ADA = {"name": "Ada Okafor", "email": "ada@example.edu", "password": PASSWORD}


@pytest.fixture
def give_hero(starter_content):
    return lambda place: choose_class(place, CharacterClass.objects.first())


def test_one_form_leads_a_newcomer_to_the_gallery(cast, client):
    response = client.post(cast.workshop.join_path, ADA)
    assert response.url == reverse("class_gallery", args=[cast.workshop.pk])
    assert cast.workshop.memberships.participants().get(user=who(client)).name == "Ada Okafor"


def test_a_code_is_taken_as_people_type_it(cast, client):
    code = cast.workshop.code
    for typed in (
        code.lower(),
        f" {code[:3]} {code[3:]} ",
        f"{code[:3]}-{code[3:]}",
        f"http://x/join/{code}/",
    ):
        assert client.post(reverse("join"), {"code": typed}).url == cast.workshop.join_path


def test_thirty_people_join_from_one_address_after_mistyping_the_code(cast):
    for number in range(30):
        client = Client()
        assert "No workshop has this code" in client.post(reverse("join"), {"code": "AAAAAA"}).text
        client.post(cast.workshop.join_path, {**ADA, "email": f"person.{number}@example.edu"})
    assert cast.workshop.memberships.participants().count() == 32


def test_guessing_codes_is_limited_by_link_as_well_as_by_form(cast, client):
    assert client.get(reverse("join_workshop", args=["AAAAAA"])).status_code == 404
    Tally.objects.update(count=limits.CODES.tries)
    assert client.get(cast.workshop.join_path).status_code == 429
    assert client.post(reverse("join"), {"code": cast.workshop.code}).status_code == 429


def test_the_same_form_signs_in_someone_with_an_account(cast, client):
    form = {**ADA, "email": cast.outsider.user.email}
    assert (
        "not its password" in client.post(cast.workshop.join_path, {**form, "password": "a wrong one"}).text
    )
    assert who(client) is None
    client.post(cast.workshop.join_path, form)
    assert who(client).memberships.count() == 2


def test_a_weak_password_keeps_the_rest_of_the_form(cast, client):
    page = client.post(cast.workshop.join_path, {**ADA, "password": "short"}).text
    assert "too short" in page and 'value="Ada Okafor"' in page


def test_racing_requests_make_one_account_and_one_place(transactional_db):
    workshop = WorkshopFactory()
    assert set(race(lambda _: Client().post(workshop.join_path, ADA).status_code)) == {302}
    assert (User.objects.count(), workshop.memberships.count()) == (1, 1)


@pytest.mark.parametrize(
    "change, reason", [({"joining_open": False}, "closed"), ({"archived": True}, "finished")]
)
def test_a_closed_workshop_takes_nobody_and_makes_no_account(db, client, change, reason):
    assert reason in client.post(WorkshopFactory(**change).join_path, ADA).text
    assert not User.objects.exists()


def test_the_code_does_not_bring_a_removed_member_back(cast):
    remove_member(cast.participant)
    assert "You were removed" in signed_in(cast.participant.user).post(cast.workshop.join_path).text


def test_joining_by_code_takes_up_ones_invited_place(cast, client):
    place = add_place(cast.workshop, "A. Okafor", ADA["email"])
    client.post(cast.workshop.join_path, ADA)
    assert who(client).memberships.get() == place


def test_typing_an_invited_address_wins_no_hero_and_no_role(cast, give_hero):
    give_hero(add_place(cast.workshop, "Ada", "ada@example.edu"))
    add_place(cast.workshop, "Mei", "mei@example.edu", Role.FACILITATOR)
    for email in ("ada@example.edu", "mei@example.edu"):
        client = Client()
        client.post(cast.workshop.join_path, {**ADA, "email": email})
        assert not who(client).memberships.exists()


def test_a_walk_in_gets_a_hero_and_claims_it_later_even_when_joining_is_closed(cast, client, give_hero):
    desk, people = signed_in(cast.facilitator.user), reverse("workshop_people", args=[cast.workshop.pk])
    response = [desk.post(people, {"name": "Ada"}) for _ in range(2)][-1]
    place = cast.workshop.memberships.get(user=None)
    assert response.url == f"{reverse('class_gallery', args=[cast.workshop.pk])}?for={place.pk}"
    hero = give_hero(place)
    assert "already a walk-in called Ada" in desk.post(people, {"name": "Ada"}).text
    desk.post(reverse("set_joining", args=[cast.workshop.pk]))
    client.post(place.invitation.path, ADA)
    assert who(client).memberships.get().character == hero
    assert "has been used" in Client().post(place.invitation.path, {**ADA, "email": "b@example.edu"}).text


def test_an_invitation_never_opens_the_account_that_it_names(cast, client):
    place = add_place(cast.workshop, "Admin", cast.admin.email)
    client.post(place.invitation.path, {**ADA, "email": cast.admin.email, "password": "a guess of mine"})
    assert who(client) is None and not cast.admin.memberships.exists()


def test_a_facilitator_trying_a_link_does_not_spend_it(cast):
    place = add_place(cast.workshop, "Ada")
    assert "already run" in signed_in(cast.facilitator.user).post(place.invitation.path).text
    assert cast.workshop.memberships.filter(pk=place.pk, user=None).exists()


def test_someone_who_joined_by_code_keeps_their_hero_on_opening_their_invitation(cast, give_hero):
    give_hero(cast.participant)
    invited = add_place(cast.workshop, "Ada", "work@example.edu")
    Attendance.objects.create(session=cast.session, membership=invited)
    agree(signed_in(cast.participant.user), reverse("merge_invitation", args=[invited.invitation.token]))
    assert list(cast.workshop.memberships.participants().order_by("id")) == [cast.participant, cast.classmate]
    assert cast.participant.attendances.count() == 1


def test_a_second_place_is_taken_only_after_a_preview_and_leaves_nothing_aside(cast, client, give_hero):
    walk_in = add_place(cast.workshop, "Ada")
    give_hero(walk_in), give_hero(cast.participant)
    user = cast.participant.user
    page = client.post(walk_in.invitation.path, {**ADA, "email": user.email}, follow=True)
    assert "You already have a place" in page.text and user.memberships.get() == cast.participant
    agree(client, reverse("merge_invitation", args=[walk_in.invitation.token]), hero=walk_in.pk)
    assert user.memberships.get() == walk_in
    assert not cast.workshop.memberships.filter(pk=cast.participant.pk).exists()


def test_an_invitation_in_a_colleagues_browser_says_whose_it_is_and_swallows_nobody(cast):
    invitation = add_place(cast.workshop, "Ada Okafor", ADA["email"]).invitation
    member, stranger = signed_in(cast.classmate.user), signed_in(cast.outsider.user)
    for colleague in (member, stranger):
        page = colleague.get(invitation.path).text
        assert "but this browser is signed in as" in page and "Sign out, and go on as Ada Okafor" in page
    member.post(invitation.path)
    # Her own form, left open in a tab while the colleague signed in.
    stranger.post(invitation.path, ADA)
    assert cast.workshop.memberships.get(name="Ada Okafor").user is None
    assert member.post(reverse("account_logout"), {"next": invitation.path}).url == invitation.path
    member.post(invitation.path, ADA)
    assert who(member).memberships.get() == invitation.membership


def test_a_co_facilitator_joins_by_invitation(cast):
    form = {"name": "Mei", "role": "facilitator"}
    signed_in(cast.facilitator.user).post(reverse("invite_person", args=[cast.workshop.pk]), form)
    user = UserFactory()
    signed_in(user).post(cast.workshop.memberships.get(name="Mei").invitation.path)
    assert user.memberships.get().is_facilitator


@pytest.mark.parametrize(("typed", "kept"), [("\u202eAda\x07  Okafor", ["Ada Okafor"]), ("\u200b\u200d", [])])
def test_a_name_cannot_be_invisible_or_turn_the_page_round(db, client, typed, kept):
    client.post(WorkshopFactory().join_path, {**ADA, "name": typed})
    assert [user.name for user in User.objects.all()] == kept
