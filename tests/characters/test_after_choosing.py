"""Where choosing a class leads, and when a phone is sent to wait for the battle."""

import pytest
from django.urls import reverse

from runner.models import SessionRun
from tests.characters.factories import CharacterClassFactory, CharacterFactory
from workshops.topics import set_topic_open


@pytest.mark.parametrize(
    ("homework_is_open", "in_session", "to_the_battle"),
    [(False, False, True), (True, False, False), (True, True, True)],
)
def test_a_phone_is_sent_to_the_battle_unless_homework_is_the_thing_to_do(
    client, cast, homework_is_open, in_session, to_the_battle
):
    CharacterClassFactory()
    set_topic_open(cast.topic, homework_is_open)
    if in_session:
        SessionRun.objects.create(session=cast.session)
    client.force_login(cast.participant.user)

    gallery = client.get(reverse("class_gallery", args=[cast.workshop.pk])).text
    CharacterFactory(membership=cast.participant)
    sheet = client.get(reverse("my_character", args=[cast.workshop.pk])).text

    battle = reverse("battle_now", args=[cast.workshop.pk])
    assert (f'name="next" value="{battle}"' in gallery) == to_the_battle
    assert ("Go to the battle" in sheet) == to_the_battle


@pytest.mark.parametrize(("asked", "is_followed"), [("/workshops/", True), ("//example.org/", False)])
def test_choosing_goes_back_only_to_a_page_of_this_site(client, cast, asked, is_followed):
    client.force_login(cast.participant.user)
    choice = {"class": CharacterClassFactory().pk, "next": asked}
    answer = client.post(reverse("class_gallery", args=[cast.workshop.pk]), choice)
    assert answer.url == (asked if is_followed else reverse("my_character", args=[cast.workshop.pk]))
