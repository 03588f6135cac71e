"""Setting battles up."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.models import Battle
from battles.rules import Entrant
from battles.rules.lineup import MAX_FOES
from characters.heroes import hero_of
from characters.models import Character
from characters.rules.ratings import Ratings
from crystals.amounts import Amounts
from crystals.ledger import pay
from runner.parties import split
from runner.running import take_attendance
from tests.battles.factories import EncounterFoeFactory
from tests.battles.playing import Hand, finish, give_heroes, start, state_of
from tests.characters.factories import CharacterFactory, FoeFactory
from tests.workshops.factories import MembershipFactory, SessionFactory


@pytest.fixture
def url(cast, client):
    give_heroes(cast)
    client.force_login(cast.facilitator.user)
    return reverse("battle_setup", args=[cast.workshop.pk])


@pytest.fixture
def set_up(cast, client, url):
    rat = FoeFactory(name="Rat", speed=0)
    usual = {"heroes": [cast.participant.pk, cast.classmate.pk], f"foe_{rat.pk}": 2}
    return lambda **data: client.post(url, usual | data)


def more_heroes(cast, count):
    kind = cast.participant.character.character_class
    places = MembershipFactory.create_batch(count, workshop=cast.workshop, user=None)
    return [CharacterFactory(membership=place, character_class=kind).membership_id for place in places]


def test_hand_picked_foes_start_a_battle_and_fix_the_classes(set_up):
    response = set_up(dice="typed", tactic="weakest")
    battle = Battle.objects.get()
    assert response.url == battle.get_absolute_url()
    assert [fighter.name for fighter in state_of(battle).fighters] == ["Ash", "Birch", "Rat 1", "Rat 2"]
    assert (battle.typed_dice, battle.tactic) == (True, "weakest")
    assert not Character.objects.filter(has_fought=False).exists()


def test_an_encounter_brings_its_own_numbers(cast, set_up):
    row = EncounterFoeFactory(wave__encounter__topic=cast.topic, count=3, attack=11, health=7)
    set_up(encounter=row.wave.encounter_id)
    foes = state_of(Battle.objects.get()).side(False)
    assert [(foe.ratings.attack, foe.health) for foe in foes] == [(11, 7)] * 3


def test_the_page_starts_from_who_is_present_and_the_sessions_encounter(cast, client, url):
    encounter = EncounterFoeFactory(wave__encounter__topic=cast.topic).wave.encounter
    cast.session.attendances.create(membership=cast.classmate)
    initial = client.get(url, {"session": cast.session.pk}).context["form"].initial
    assert (initial["heroes"], initial["encounter"]) == ([cast.classmate.pk], encounter)


def test_someone_who_joins_after_attendance_is_ticked_to_fight(cast, client, url):
    take_attendance(cast.session, [cast.classmate.pk], max(cast.participant.pk, cast.classmate.pk))
    late = CharacterFactory(membership__workshop=cast.workshop).membership
    ticked = client.get(url, {"session": cast.session.pk}).context["form"].initial["heroes"]
    assert late.pk in ticked and cast.participant.pk not in ticked


def test_unchosen_crystals_are_pointed_out_and_assigned_once(cast, client, url):
    assert "crystal of choice" not in client.get(url).text
    pay(cast.participant, Amounts(unassigned=2), "A win", "win")
    assert "1 hero has a crystal of choice" in client.get(url).text
    assign = reverse("battle_setup_crystal", args=[cast.workshop.pk, cast.participant.pk])
    for _ in range(2):
        client.post(assign, {"rating": "magic", "left": 2})
    assert hero_of(cast.participant).crystals == Amounts(magic=1, unassigned=1)


def test_a_second_click_on_start_opens_the_same_battle(set_up):
    assert set_up().url == set_up().url
    assert Battle.objects.count() == 1


def test_a_hero_cannot_be_in_two_battles(cast, set_up):
    set_up(heroes=[cast.classmate.pk])
    assert f"{cast.classmate.name} is still in “A skirmish”" in set_up().text
    set_up(heroes=[cast.participant.pk])
    assert [battle.projector.party for battle in Battle.objects.order_by("id")] == [1, 2]


def test_what_cannot_start_says_why(cast, set_up):
    horde = {f"foe_{foe.pk}": 20 for foe in FoeFactory.create_batch(MAX_FOES // 20)}
    elsewhere = EncounterFoeFactory().wave.encounter_id
    for data, reason in [
        ({"heroes": []}, "Tick at least one hero."),
        ({"heroes": [CharacterFactory().membership_id]}, "has left the workshop"),
        ({"encounter": elsewhere}, "no longer on offer"),
        ({"heroes": [cast.participant.pk], "parties": 2}, "2 parties need at least 2 heroes"),
        (horde, f"{MAX_FOES} foes at most"),
    ]:
        response = set_up(**data)
        assert response.status_code == 422 and reason in response.text
    assert not Battle.objects.exists()


def test_a_sessions_battles_share_uses_until_a_rest(cast, set_up):
    def uses_in_next(**data):
        set_up(skills_unlocked="on", **data)
        battle = Battle.objects.first()
        uses = state_of(battle).fighters[0].uses
        Hand(cast.participant, battle).move("skill:0", picked=2)
        finish(battle, "time")
        return uses

    today, next_week = cast.session.pk, SessionFactory(workshop=cast.workshop).pk
    assert [uses_in_next(session=today) for _ in range(3)] == [3, 2, 1]
    assert uses_in_next(session=next_week) == uses_in_next() == 3
    assert [uses_in_next(session=today, rested="on"), uses_in_next(session=today)] == [3, 2]


def test_crystals_and_edits_count_from_the_next_battle(cast):
    foe = FoeFactory()
    battle = start(cast, foes=[(foe, 1)])
    pay(cast.participant, Amounts(attack=5), "Work", "work")
    foe.attack = 50
    foe.save()
    Hand(cast.facilitator, battle).move("end")
    assert [fighter.ratings.attack for fighter in state_of(battle).fighters] == [5, 5, 5]
    finish(battle, "time")
    assert [f.ratings.attack for f in state_of(start(cast, foes=[(foe, 1)])).fighters] == [10, 5, 50]


def test_a_large_group_gets_a_battle_and_a_projector_for_each_party(cast, set_up):
    set_up(heroes=[cast.participant.pk, *more_heroes(cast, 16)])
    battles = Battle.objects.order_by("id")
    assert sorted(battle.heroes.count() for battle in battles) == [5, 6, 6]
    assert len({battle.projector.token for battle in battles}) == 3
    assert [battle.foes_play_themselves for battle in battles] == [False, True, True]


def test_parties_are_even_in_strength():
    heroes = [Entrant(str(level), Ratings(level)) for level in (104, 90, 88, 70, 60, 44, 40, 40)]
    assert [sum(hero.ratings.level for hero in party) for party in split(heroes, 2)] == [274, 262]


def test_the_house_rule_lifts_a_lagging_hero_for_this_battle(cast, set_up):
    pay(cast.participant, Amounts(10, 10, 10, 10), "Work", "work")
    set_up(lift="on")
    assert [hero.ratings.level for hero in state_of(Battle.objects.get()).side(True)] == [60, 40]


def test_the_page_takes_no_more_queries_for_more_people(cast, client, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(url)
        return len(captured)

    pay(cast.participant, Amounts(unassigned=1), "A win", "win")
    few = queries()
    for member in cast.workshop.memberships.filter(pk__in=more_heroes(cast, 5)):
        pay(member, Amounts(unassigned=1), "A win", "win")
    assert queries() == few
