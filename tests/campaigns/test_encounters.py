import pytest
from django.urls import reverse

from battles.models import Encounter, Foe
from characters.rules.ratings import Ratings
from tests.battles.factories import EncounterFoeFactory
from tests.characters.factories import FoeFactory


def fields_of(response):
    """What a browser would send back from the editor."""
    editor = response.context["editor"]
    forms = [editor.name, *(form for wave, rows in editor.waves for form in (wave, *rows))]
    typed = {field.html_name: field.value() for form in forms for field in form}
    return {name: "" if value is None else value for name, value in typed.items()} | {"seen": editor.seen}


@pytest.fixture
def troll(workshop):
    """The troll's wave and the wasps', which are enough to edit."""
    encounter = workshop.encounters.get(name="Reviewer Two")
    encounter.waves.last().delete()
    return encounter


@pytest.fixture
def url(troll):
    return reverse("encounter_edit", args=[troll.workshop_id, troll.pk])


def shape(encounter):
    return [(wave.round, [str(group) for group in wave.foes.all()]) for wave in encounter.waves.all()]


def test_an_encounter_adjusts_its_own_foes_and_leaves_the_card_alone(db):
    foe = FoeFactory(attack=12, defense=0, magic=0, speed=4)
    group = EncounterFoeFactory(foe=foe, attack=0, defense=3)
    assert (group.ratings, group.full_health) == (Ratings(0, 3, 0, 4), 14)
    assert EncounterFoeFactory(foe=foe, health=90).full_health == 90
    assert foe.full_health == 32


def test_adding_a_wave_keeps_what_was_typed_and_saves_nothing_yet(client, troll, url):
    form = fields_of(client.get(url)) | {"name": "Reviewer Three"}
    form = fields_of(client.post(url, form | {"command": "add-wave"}))
    assert troll.waves.count() == 2

    rat = Foe.objects.get(key="cellar-rat")
    client.post(url, form | {"w2f0-foe": rat.pk, "w2f0-count": 4, "w2f0-attack": 9, "w2-story": "Rats."})
    troll.refresh_from_db()
    assert (troll.name, shape(troll)[2]) == ("Reviewer Three", (None, ["4 × Cellar Rat"]))
    assert (troll.waves.last().story, troll.waves.last().foes.get().attack) == ("Rats.", 9)


def test_whichever_wave_is_first_starts_the_battle(client, troll, url):
    form = fields_of(client.post(url, fields_of(client.get(url)) | {"command": "raise-wave 1"}))
    client.post(url, form)
    assert shape(troll) == [(1, ["3 × Paper Wasp"]), (None, ["1 × Bridge Troll", "2 × Ink Imp"])]


def test_a_wave_with_no_foes_is_refused(client, troll, url):
    form = fields_of(client.post(url, fields_of(client.get(url)) | {"command": "remove-foe 1 0"}))
    assert "has no foes in wave 2" in client.post(url, form).text
    assert shape(troll)[1] == (3, ["3 × Paper Wasp"])


def test_a_bad_number_is_marked_and_the_story_kept(client, url):
    refusal = client.post(url, fields_of(client.get(url)) | {"w0f0-count": 0, "w1-story": "Buzz."})
    assert refusal.status_code == 422
    assert "greater than or equal to 1" in refusal.text and "Buzz." in refusal.text


def test_a_stale_form_is_saved_only_when_sent_again(client, troll, url):
    form = fields_of(client.get(url))
    client.post(url, form | {"name": "Theirs"})
    refusal = client.post(url, form | {"name": "Mine"})
    assert (refusal.status_code, Encounter.objects.get(pk=troll.pk).name) == (409, "Theirs")
    client.post(url, fields_of(refusal))
    assert Encounter.objects.get(pk=troll.pk).name == "Mine"


def test_a_retired_foe_stays_where_it_is_used_and_is_offered_nowhere_else(client, troll, url):
    Foe.objects.filter(key="bridge-troll").update(retired=True)
    assert client.post(url, fields_of(client.get(url))).status_code == 302
    assert (
        "Bridge Troll"
        not in client.get(reverse("encounter_add", args=[troll.workshop_id, troll.topic_id])).text
    )


def test_a_repeated_click_adds_one_encounter(client, troll):
    form = {"name": "Rats", "w0-story": "", "w0f0-foe": Foe.objects.first().pk, "w0f0-count": 2}
    for _ in range(2):
        client.post(reverse("encounter_add", args=[troll.workshop_id, troll.topic_id]), form)
    assert [encounter.name for encounter in troll.topic.encounters.all()] == ["Reviewer Two", "Rats"]


def test_how_an_encounter_plays_is_saved_and_outlasts_a_form_that_lacks_it(client, troll, url):
    play = {"play-tactic": "weakest", "play-difficulty": "hard", "play-flees": "{name} has a deadline."}
    client.post(url, fields_of(client.get(url)) | play)
    client.post(url, fields_of(client.get(url)) | {"name": "Reviewer Three"})
    troll.refresh_from_db()
    assert (troll.name, troll.tactic, troll.difficulty) == ("Reviewer Three", "weakest", "hard")
    assert (troll.fitted, troll.allows_help) == (False, False)
    assert troll.nudge_lines == {"flees": "{name} has a deadline."}
