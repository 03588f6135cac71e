from datetime import UTC, datetime

import time_machine
from django.urls import reverse

from battles.models import Encounter
from tests.characters.factories import CharacterFactory, FoeFactory
from tests.workshops.factories import TopicFactory


def test_a_participant_prints_only_their_own_card(cast, client):
    CharacterFactory(membership=cast.participant, name="Mine")
    CharacterFactory(membership=cast.classmate, name="Theirs")
    client.force_login(cast.participant.user)
    url = reverse("print_heroes", args=[cast.workshop.pk])
    assert "Mine" in client.get(url).text
    assert "Theirs" not in client.get(url).text + client.get(url, {"only": cast.classmate.pk}).text


def test_certificates_are_for_everyone_or_for_those_ticked(cast, client):
    client.force_login(cast.facilitator.user)
    url = reverse("print_certificates", args=[cast.workshop.pk])
    assert len(client.get(url).context["rows"]) == 2
    ticked = client.get(url, {"only": [cast.classmate.pk, cast.outsider.pk]}).context["rows"]
    assert [row.membership for row in ticked] == [cast.classmate]


def test_a_certificate_printed_later_carries_the_date_of_the_last_session(cast, client):
    url = reverse("print_certificates", args=[cast.workshop.pk])
    TopicFactory(workshop=cast.workshop)
    cast.workshop.sessions.update(starts_at=datetime(2031, 6, 3, 12, tzinfo=UTC))
    for printed, dated in [(5, "20 May 2031"), (9, "3 June 2031")]:
        with time_machine.travel(datetime(2031, printed, 20, 12, tzinfo=UTC)):
            client.force_login(cast.facilitator.user)
            assert dated in client.get(url).text


def test_the_paper_size_is_remembered(cast, client):
    client.force_login(cast.participant.user)
    url = reverse("print_rules", args=[cast.workshop.pk])
    sizes = [client.get(url + query).context["paper"].name for query in ("", "?paper=letter", "?paper=x", "")]
    assert sizes == ["A4", "Letter", "Letter", "Letter"]


def test_an_encounter_s_cards_have_its_own_numbers_once_each(cast, client):
    foe = FoeFactory()
    encounter = Encounter.objects.create(workshop=cast.workshop, topic=cast.topic, name="Stacks")
    for position, attack in enumerate([None, 12, None]):
        encounter.waves.create(position=position).foes.create(foe=foe, attack=attack)
    client.force_login(cast.facilitator.user)
    url = reverse("print_foes", args=[cast.workshop.pk])

    [sheet] = client.get(url, {"encounter": encounter.pk}).context["sheets"]

    assert [(face.ratings.attack, face.health) for face in sheet.fronts if face] == [(5, 40), (12, 54)]
    topic = TopicFactory()
    foreign = Encounter.objects.create(workshop=topic.workshop, topic=topic, name="Elsewhere")
    assert client.get(url, {"encounter": foreign.pk}).status_code == 404
