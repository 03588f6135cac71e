"""The sheet, its name and portrait, its chart, and the celebration."""

from datetime import UTC, date, datetime

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from characters.art import forget_character
from characters.growth import growth_of
from characters.heroes import hero_of
from characters.models import Character
from crystals.ledger import revoke
from crystals.models import Award
from tests.characters.factories import CharacterFactory
from tests.characters.pictures import upload
from tests.characters.workshop import win, work
from tests.workshops.factories import TopicFactory
from workshops.members import remove_member


@pytest.fixture(autouse=True)
def character(cast, client):
    client.force_login(cast.participant.user)
    return CharacterFactory(
        membership=cast.participant, name="Quill", character_class__active_skill__name="Frost Arrow"
    )


@pytest.fixture
def edit(cast, client, character, django_capture_on_commit_callbacks):
    def edit(**fields):
        url = reverse("character_edit", args=[cast.workshop.pk, cast.participant.pk])
        with django_capture_on_commit_callbacks(execute=True):
            response = client.post(url, {"name": "Quill", **fields})
        character.refresh_from_db()
        return response

    return edit


def test_the_sheet_shows_the_numbers_the_locks_and_the_ledger(cast, client):
    win(cast.participant, attack=4)
    page = client.get(reverse("my_character", args=[cast.workshop.pk])).text
    for words in [
        "Level 24",
        "<b>48</b> health",
        "1 more crystal for Frost Arrow",
        "Opens at level 25",
        "Opens at level 30",
        "Won the battle of the lower library",
    ]:
        assert words in page


def test_someone_with_no_hero_is_sent_to_the_gallery(cast, client):
    client.force_login(cast.classmate.user)
    response = client.get(reverse("my_character", args=[cast.workshop.pk]))
    assert response.url == reverse("class_gallery", args=[cast.workshop.pk])


def test_renaming_tidies_the_spaces(edit, character):
    edit(name="  Old \n Mosstoe 🦔 ")
    assert character.name == "Old Mosstoe 🦔"


def test_a_name_can_neither_be_invisible_nor_turn_the_log_back_to_front(edit, character):
    assert "can be seen" in edit(name="\u200b\u200d").text
    edit(name="Moss\u202e")
    assert character.name == "Moss"


def test_a_hero_cannot_take_its_player_s_name_or_another_hero_s(cast, edit, character):
    CharacterFactory(membership=cast.classmate, name="Émile")
    cast.participant.name = "Sample Reader"
    cast.participant.save()
    assert "own name" in edit(name="reader, SAMPLE").text
    assert "Another hero" in edit(name="éMILE").text
    assert character.name == "Quill"


def test_a_refused_portrait_keeps_the_typed_name_and_saves_nothing(edit, character):
    page = edit(name="Typed", portrait=SimpleUploadedFile("me.jpg", b"words")).text
    assert "not a picture" in page and 'value="Typed"' in page
    assert (character.name, character.portrait.name) == ("Quill", "")


def test_a_replaced_or_removed_portrait_leaves_no_file(edit, character):
    edit(portrait=upload("red"))
    first = character.art_url
    edit(portrait=upload("blue"))
    assert character.art_url != first and len(default_storage.listdir("portraits")[1]) == 1

    edit(remove_portrait="on")
    assert character.art_url == character.character_class.art_url
    assert default_storage.listdir("portraits")[1] == []


def test_a_forgotten_portrait_s_address_gives_the_class_s_art(
    cast, client, edit, character, django_capture_on_commit_callbacks
):
    edit(portrait=upload())
    with django_capture_on_commit_callbacks(execute=True):
        forget_character(cast.participant)
    assert client.get(character.art_url).url == character.character_class.art_url
    assert default_storage.listdir("portraits")[1] == []


def test_a_removed_member_s_portrait_is_no_longer_shown(cast, client, edit, character):
    edit(portrait=upload())
    remove_member(cast.participant)
    client.force_login(cast.classmate.user)
    assert client.get(character.art_url).url == character.character_class.art_url


def test_a_hidden_portrait_reaches_only_facilitators_until_it_is_shown(cast, client, edit, character):
    edit(portrait=upload())
    address, hide = character.art_url, reverse("portrait_hide", args=[cast.workshop.pk, cast.participant.pk])

    def seen_by(who):
        client.force_login(who.user)
        return client.get(address + "&review")["Content-Type"] == "image/webp"

    assert seen_by(cast.classmate) and seen_by(cast.facilitator)
    client.post(hide)
    assert not seen_by(cast.classmate) and not seen_by(cast.participant)
    edit(portrait=upload("blue"))
    assert not seen_by(cast.classmate) and seen_by(cast.facilitator)
    client.post(hide, {"show": "1"})
    assert seen_by(cast.classmate)


def levels(membership):
    return [column.ratings.level for column in growth_of([hero_of(membership)]).columns]


def test_growth_has_a_column_for_each_day_with_crystals(cast):
    win(cast.participant, days_ago=9, attack=1)
    win(cast.participant, days_ago=9, magic=2)
    revoke(win(cast.participant, days_ago=5, speed=7), "Mistake")
    win(cast.participant, days_ago=4, unassigned=1)
    win(cast.participant, days_ago=2, defense=1)
    assert levels(cast.participant) == [20, 23, 24]


def test_a_long_history_is_thinned_and_ends_at_today_s_level(cast):
    for days_ago in range(12):
        win(cast.participant, days_ago=days_ago, attack=1)
    assert levels(cast.participant) == [20, 22, 24, 26, 28, 30, 32]


def test_a_day_is_the_workshop_s_day(cast):
    win(cast.participant, attack=1)
    Award.objects.update(created_at=datetime(2030, 3, 1, 20, tzinfo=UTC))
    with timezone.override("Pacific/Auckland"):
        assert growth_of([hero_of(cast.participant)]).columns[1].day == date(2030, 3, 2)


def celebration(client, award):
    return client.get(reverse("crystal_won", args=[award.membership.workshop_id, award.pk]), follow=True)


def test_an_unlock_is_celebrated_with_the_award_that_brought_it(cast, client):
    awards = [win(cast.participant, attack=4), win(cast.participant, magic=1), win(cast.participant, speed=1)]
    pages = [celebration(client, award).text for award in awards]
    assert ["New active skill" in page for page in pages] == [False, True, False]
    assert "Quill reached level 25" in pages[1] and "from 48 to 50" in pages[1]


def test_the_next_task_stays_in_the_topic_just_worked_on(cast, client):
    TopicFactory(workshop=cast.workshop)
    award = win(cast.participant, attack=1)
    work(cast.participant, cast.topic, award=award)
    task = celebration(client, award).context["task"]
    assert (task.topic, task.activity) == (cast.topic, "reading")


def test_a_revoked_award_is_not_celebrated(cast, client):
    award = win(cast.participant, attack=1)
    revoke(award, "Mistake")
    assert "have since been revoked" in celebration(client, award).text


def test_crystals_won_without_a_hero_lead_to_the_gallery(cast, client):
    Character.objects.all().delete()
    assert "Choose a class" in celebration(client, win(cast.participant, attack=1)).text
