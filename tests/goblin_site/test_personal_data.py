import io
import json
import zipfile

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core import serializers
from django.urls import reverse

from accounts.models import User
from characters.art import set_portrait
from characters.heroes import hero_of
from crystals import drafts, ledger
from crystals.activities import Activity
from crystals.amounts import Amounts
from crystals.submissions import hand_in, hand_in_evaluation
from goblin_site.merging.places import claim
from tests.accounts.factories import PASSWORD, UserFactory
from tests.battles import playing
from tests.characters.factories import CharacterFactory
from tests.crystals.factories import CommentFactory, answers, picture
from tests.tabletop.factories import dealt_table, finished_table
from tests.workshops.factories import MembershipFactory
from workshops.members import add_place, remove_member
from workshops.models import Membership


@pytest.fixture
def leaver(cast):
    """Someone who has left the word Zebedee in every place that they could."""
    place = MembershipFactory(workshop=cast.workshop, user__name="Zebedee", user__email="zebedee@example.org")
    CharacterFactory(membership=place, name="Thistle")
    set_portrait(place, b"a portrait")
    hand_in(place, cast.topic, Activity.CHALLENGE, {"text": "Zebedee's 設計"}, picture("Zebedee: map.png"))
    hand_in_evaluation(place, cast.topic, answers(comment="Too long"))
    drafts.save(place, cast.topic, Activity.BLOG, None, {"text": "Zebedee's draft"}, 0)
    post = hand_in(cast.classmate, cast.topic, Activity.BLOG, {"text": "Not theirs", "shared": True})
    CommentFactory(submission=post, membership=place, text="Zebedee agrees")
    award = ledger.pay(place, Amounts(unassigned=1), "Zebedee asked well", "grant:1", cast.facilitator)
    ledger.assign(place, "magic")
    ledger.revoke(award, "It was not Zebedee")
    LogEntry.objects.log_actions(cast.admin.pk, [place.user], CHANGE)
    return place


def everything_stored():
    rows = [row for model in apps.get_models() for row in model._base_manager.all()]
    return serializers.serialize("json", rows)


def delete(client, user, password=PASSWORD):
    client.force_login(user)
    return client.post(reverse("account_delete"), {"current_password": password})


def test_the_download_has_all_of_ones_own_data_and_nobody_elses(client, leaver, cast):
    cast.workshop.name = "../Games: 1/2"
    cast.workshop.save()
    client.force_login(leaver.user)
    archive = zipfile.ZipFile(io.BytesIO(client.get(reverse("my_data")).getvalue()))
    text = archive.read("data.json").decode()
    [place] = json.loads(text)["workshops"]
    assert place["work"][0]["attachment"] == "1 _Games_ 1_2/1 file Zebedee_ map.png"
    assert archive.read(place["work"][0]["attachment"]) == picture().read()
    assert archive.read(place["character"]["portrait"]) == b"a portrait"
    assert (place["character"]["level"], place["evaluated"]) == (29, [cast.topic.title])
    for own in ("zebedee@example.org", "Zebedee's 設計", "Zebedee's draft", "Zebedee agrees", "asked well"):
        assert own in text
    for other in ("Not theirs", "Too long", leaver.user.password):
        assert other not in text


def test_deleting_leaves_no_name_word_or_file(
    client, leaver, cast, settings, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        delete(client, leaver.user)
    everything = everything_stored()
    assert "zebedee" not in everything.lower() and "Not theirs" in everything
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]
    assert (hero_of(leaver).name, hero_of(leaver).level) == ("Thistle", 29)
    assert client.get(reverse("my_data")).status_code == 302


def test_deleting_needs_the_password(client, leaver):
    assert "not your password" in delete(client, leaver.user, "a guess").text
    assert leaver.submissions.count() == 2


def test_a_workshops_only_facilitator_hands_over_first(client, cast):
    assert "only facilitator" in delete(client, cast.facilitator.user).text
    MembershipFactory(workshop=cast.workshop, facilitator=True)
    delete(client, cast.facilitator.user)
    assert not User.objects.filter(pk=cast.facilitator.user_id).exists()


def test_the_only_admin_hands_over_first(client, cast):
    UserFactory(admin=True, is_active=False)
    assert "only admin" in delete(client, cast.admin).text
    UserFactory(admin=True)
    delete(client, cast.admin)
    assert not User.objects.filter(pk=cast.admin.pk).exists()


def test_battles_and_card_tables_stay_readable_without_the_name(client, leaver, cast):
    friend = cast.participant
    battle = playing.finish(playing.start(cast, [leaver, friend]))
    tables = [make(leaver.user, friend.user) for make in (dealt_table, finished_table)]
    client.force_login(leaver.user)
    data = json.loads(
        zipfile.ZipFile(io.BytesIO(client.get(reverse("my_data")).getvalue())).read("data.json")
    )
    assert (len(data["workshops"][0]["battles"]), len(data["card_games"])) == (1, 2)
    delete(client, leaver.user)
    client.force_login(friend.user)
    recap, *boards = (client.get(each.get_absolute_url()).text for each in (battle, *tables))
    assert "Thistle" in recap and all("A former player" in board for board in boards)
    assert "zebedee" not in everything_stored().lower()


def test_a_running_battle_stops_naming_someone_who_leaves_on_their_turn(
    client, leaver, cast, django_capture_on_commit_callbacks
):
    console = playing.start(cast, [leaver]).get_absolute_url()
    client.force_login(cast.facilitator.user)
    assert "Zebedee" in client.get(console).text
    with django_capture_on_commit_callbacks(execute=True):
        delete(client, leaver.user)
    client.force_login(cast.facilitator.user)
    assert "Zebedee" not in client.get(console).text


def downloaded(response):
    return zipfile.ZipFile(io.BytesIO(response.getvalue())).read("data.json").decode()


@pytest.fixture
def listed(cast):
    place = add_place(cast.workshop, "Zebedee on the roster", "zebedee@example.org")
    CharacterFactory(membership=place)
    set_portrait(place, b"another portrait")
    hand_in(place, cast.topic, Activity.VIDEO, {"text": "Zebedee on paper"}, entered_by=cast.facilitator)
    return place


@pytest.mark.parametrize("how", ["her hero", "the roster's hero", "a confirmed address"])
def test_nothing_in_a_second_place_is_left_out_of_the_download_or_the_deletion(
    client, listed, leaver, settings, django_capture_on_commit_callbacks, how
):
    with django_capture_on_commit_callbacks(execute=True):
        if how == "a confirmed address":
            User.objects.update(email_confirmed=True)
        else:
            claim(listed, leaver.user, leaver if how == "her hero" else listed)
        client.force_login(leaver.user)
        text = downloaded(client.get(reverse("my_data")))
        delete(client, leaver.user)
    assert "Zebedee on paper" in text and "Zebedee's 設計" in text
    assert "zebedee" not in everything_stored().lower()
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def test_an_unconfirmed_address_reaches_no_place_and_is_told_so(client, listed, leaver):
    client.force_login(leaver.user)
    assert "on paper" not in downloaded(client.get(reverse("my_data")))
    assert "has not been confirmed as yours" in client.get(reverse("account_delete")).text
    delete(client, leaver.user)
    assert listed.submissions.count() == 1


def test_an_admin_downloads_and_erases_a_place_that_the_first_release_cut_off(client, leaver, cast):
    user = leaver.user
    remove_member(leaver)
    Membership.objects.filter(pk=leaver.pk).update(user=None)
    delete(client, user)
    remove_member(add_place(cast.workshop, "An ordinary walk-in"))
    client.force_login(cast.admin)
    assert list(client.get(reverse("loose_places")).context["page"]) == [leaver]
    assert "An ordinary walk-in" in client.get(reverse("loose_places"), {"q": "ordinary"}).text
    assert "Zebedee's 設計" in downloaded(client.get(reverse("loose_place_data", args=[leaver.pk])))
    for place in (leaver, cast.classmate):
        client.post(reverse("loose_place_erase", args=[place.pk]))
    assert "zebedee" not in everything_stored().lower()
    assert list(Membership.objects.filter(erased=True)) == [leaver]
