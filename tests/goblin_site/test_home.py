import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from goblin_site.templatetags.menu import workshop_menu
from tests.accounts.factories import UserFactory
from tests.battles.playing import finish, start
from tests.characters.factories import CharacterFactory
from tests.characters.workshop import play_some_weeks, win, work
from tests.workshops.factories import MembershipFactory


def home_of(client, membership):
    client.force_login(membership.user)
    return client.get(reverse("workshop_home", args=[membership.workshop_id])).text


def test_a_visitor_s_code_leads_to_the_workshop(cast, client):
    assert f'action="{reverse("join")}"' in client.get("/").text
    assert client.post(reverse("join"), {"code": cast.workshop.code}).url == cast.workshop.join_path


def test_someone_in_one_current_workshop_goes_straight_to_it(cast, client):
    MembershipFactory(user=cast.participant.user, workshop__archived=True)
    client.force_login(cast.participant.user)
    assert client.get("/").url == reverse("workshop_home", args=[cast.workshop.pk])

    second = MembershipFactory(user=cast.participant.user)
    page = client.get("/").text
    assert cast.workshop.name in page and second.workshop.name in page
    assert cast.outsider.workshop.name not in page


def test_a_new_admin_is_offered_a_first_workshop(cast, client):
    client.force_login(cast.admin)
    assert reverse("workshop_create") in client.get("/").text


def test_a_participant_sees_what_is_next(cast, client):
    play_some_weeks(cast)
    page = home_of(client, cast.participant)
    for words in ["Library, room 2.14", "Your next crystal", "1 crystal to assign", "A sharp example"]:
        assert words in page
    assert "Overcoming failure" in page and "Gamification" not in page


def test_the_party_s_growth_is_one_sum_and_names_nobody_s_level(cast, client):
    CharacterFactory(membership=cast.participant)
    CharacterFactory(membership=cast.classmate)
    win(cast.participant, attack=2)
    win(cast.classmate, attack=11)
    page = home_of(client, cast.participant)
    assert "gained <b>13 levels</b>" in page
    assert "evel 31" not in page and cast.classmate.name not in page


def test_a_facilitator_is_one_click_from_the_session_and_the_work(cast, client):
    work(cast.participant, cast.topic, text="Words")
    page = home_of(client, cast.facilitator)
    assert f'href="{reverse("session_run", args=[cast.workshop.pk, cast.session.pk])}"' in page
    assert "1 piece of work to read" in page and cast.workshop.code in page


def test_a_running_battle_comes_first_until_it_is_closed(cast, client):
    battle = start(cast)
    assert "Join your battle" in home_of(client, cast.participant)
    assert f'href="{battle.get_absolute_url()}"' in home_of(client, cast.facilitator)
    finish(battle)
    assert "Join your battle" not in home_of(client, cast.participant)


@pytest.mark.parametrize(
    ("route", "more", "role"),
    [
        ("workshop_home", [], "participant"),
        ("workshop_home", [], "facilitator"),
        ("progress", [], "facilitator"),
        ("print_heroes", [], "facilitator"),
        ("print_certificates", [], "facilitator"),
        ("export", ["progress", "csv"], "facilitator"),
        ("export", ["submissions", "csv"], "facilitator"),
    ],
)
def test_more_people_take_no_more_queries(cast, client, route, more, role):
    CharacterFactory(membership=cast.participant)
    client.force_login(cast.user(role))
    counts = []
    for _ in range(2):
        for person in (
            MembershipFactory(workshop=cast.workshop),
            MembershipFactory(workshop=cast.workshop, user=None),
        ):
            CharacterFactory(membership=person, portrait="portraits/a.webp")
            work(person, cast.topic, award=win(person, attack=1))
        with CaptureQueriesContext(connection) as queries:
            assert client.get(reverse(route, args=[cast.workshop.pk, *more])).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_new_site_goes_straight_to_its_first_workshop_which_needs_no_decision(client, starter_content):
    client.force_login(UserFactory(admin=True))
    page = client.get("/", follow=True)
    assert page.redirect_chain == [(reverse("workshop_create"), 302)]
    untouched = {field.name: field.value() or "" for field in page.context["form"]}
    home = client.post(reverse("workshop_create"), untouched, follow=True).text
    assert "Run this session" in home and "Your first session in ten minutes" in home
    assert "Waiting for you" not in home


def test_a_facilitator_s_menu_folds_all_but_four_entries_and_a_participant_s_none(cast, rf):
    def entries(membership, folded):
        request = rf.get("/")
        request.membership = membership
        return [entry.label for entry in workshop_menu(request) if entry.is_folded == folded]

    assert entries(cast.facilitator, folded=False) == ["Home", "Sessions", "People", "Progress"]
    assert {"Review", "Announce", "Print", "Settings"} <= set(entries(cast.facilitator, folded=True))
    assert entries(cast.participant, folded=True) == []
