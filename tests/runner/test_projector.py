"""What the projector shows, and who may go on listening to each board."""

from django.urls import reverse
from django.utils import timezone

from battles.play.projectors import projector_of, refresh
from battles.screens import console as console_screen
from battles.screens import phone
from battles.screens.board import viewer_of
from characters.art import set_portrait
from runner import phones, projector
from runner.agenda import ScenePage
from runner.models import Scene
from runner.running import go_to
from tests.battles.playing import finish, give_heroes, start, state_of
from tests.characters.factories import CharacterFactory
from tests.workshops.factories import MembershipFactory
from workshops.members import remove_member
from workshops.models import Role


def test_the_lobby_shows_how_to_join_and_who_has_arrived_but_no_address(cast, client):
    give_heroes(cast)
    MembershipFactory(workshop=cast.workshop, name="named@example.org")
    MembershipFactory(workshop=cast.workshop, name="Only Invited", user=None)
    page = client.get(projector_of(cast.workshop).get_absolute_url()).text
    assert cast.workshop.code in page and "QR code" in page
    assert cast.classmate.name in page and "Birch the" in page
    assert "@" not in page and "Only Invited" not in page


def test_a_closed_workshop_shows_no_code(cast, client):
    cast.workshop.joining_open = False
    cast.workshop.save()
    assert cast.workshop.code not in client.get(projector_of(cast.workshop).get_absolute_url()).text


def test_it_follows_the_session_and_its_version_never_falls(cast):
    cast.topic.story_opening, cast.topic.notes = "Once upon a time", "For my eyes"
    cast.topic.save()
    screen, updates = projector_of(cast.workshop), []

    def shows(text):
        updates.append(projector.update(screen.pk))
        return text in updates[-1].html and "For my eyes" not in updates[-1].html

    assert shows("wall-lobby")
    go_to(cast.session, ScenePage(Scene.OPENING, 2))
    refresh(cast.workshop)
    assert shows("Once upon a time")
    battle = start(cast, session=cast.session)
    assert shows("Ash’s turn")
    finish(battle)
    assert shows("Victory!")
    start(cast)
    assert shows("Round 1")
    versions = [tuple(map(int, update.version.split("."))) for update in updates]
    assert versions == sorted(set(versions))


def test_foes_play_themselves_when_only_the_projector_is_watching(console, battle):
    console.post("battle_options", foes_play_themselves="true")
    console.move("end")
    console.move("end")
    projector.advance(battle.projector_id, projector.update(battle.projector_id).version)
    assert state_of(battle).exchanges == 1


def test_replacing_the_link_ends_the_old_one(cast, client, console, battle):
    old = battle.projector
    console.client.post(reverse("projector_links", args=[cast.workshop.pk]), {"party": 1})
    assert client.get(old.get_absolute_url()).status_code == 404
    assert not projector.update(old.pk).admits(old.token)
    assert client.get(projector_of(cast.workshop).get_absolute_url()).status_code == 200


def test_a_facilitator_who_goes_keeps_no_projector_link(cast, client, console, battle):
    seen = battle.projector
    remove_member(MembershipFactory(workshop=cast.workshop, role=Role.FACILITATOR))
    assert client.get(seen.get_absolute_url()).status_code == 404
    assert not projector.update(seen.pk).admits(seen.token)

    fresh = console.client.get(reverse("projector_open", args=[cast.workshop.pk]), {"party": 1}).url
    assert client.get(fresh).status_code == 200
    assert client.get(seen.get_absolute_url()).status_code == 404


def test_a_portrait_is_fetched_under_the_link_and_only_for_its_workshop(cast, client):
    give_heroes(cast)
    set_portrait(cast.participant, b"picture")
    screen = start(cast).projector
    own = reverse("projector_portrait", args=[screen.token, cast.participant.pk])
    assert own in client.get(screen.get_absolute_url()).text
    assert client.get(own).content == b"picture"
    other = reverse("projector_portrait", args=[screen.token, CharacterFactory().membership_id])
    assert client.get(other).status_code == 404


def test_a_removed_member_stops_receiving_updates(cast, battle):
    def admitted(membership):
        updates = (
            phone.update(battle.pk),
            phones.update(cast.workshop.pk),
            console_screen.update(battle.pk),
        )
        return [update.admits(viewer_of(membership)) for update in updates]

    assert admitted(cast.facilitator) == [True, True, True]
    assert admitted(cast.classmate) == [True, True, False]
    cast.classmate.removed_at = timezone.now()
    cast.classmate.save()
    assert admitted(cast.classmate) == [False, False, False]
