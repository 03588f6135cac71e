"""Closing a battle, and what it pays."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from battles.models import Battle
from battles.play import bending, closing
from battles.rules import Result, bends
from crystals.amounts import Amounts
from crystals.ledger import pay, totals
from crystals.models import Award
from tabletop.steps import StaleStep
from tests.battles.factories import EncounterFoeFactory
from tests.battles.playing import declare, finish, refusal, start

FIVE = Amounts(1, 1, 1, 1, 1)


def held(cast):
    return list(totals([cast.participant, cast.classmate]).values())


def test_a_win_pays_five_to_everyone_who_fought_the_unconscious_too(cast, battle):
    bending.bend(battle, None, lambda state: bends.set_health(state, 1, 0))
    declare(battle)
    assert held(cast) == [Amounts(), Amounts()]
    closing.close(battle, None)
    assert held(cast) == [FIVE, FIVE]


@pytest.mark.parametrize("result", [Result.LOST, Result.TIME])
def test_a_defeat_or_called_time_pays_nothing_by_default(battle, result):
    finish(battle, result)
    assert not Award.objects.exists()


def test_winning_the_same_encounter_again_pays_only_those_new_to_it(cast):
    encounter = EncounterFoeFactory(wave__encounter__topic=cast.topic).wave.encounter
    finish(start(cast, encounter=encounter), Result.LOST)
    finish(start(cast, [cast.participant], encounter=encounter))
    finish(start(cast, encounter=encounter))
    finish(start(cast, encounter=encounter))
    assert held(cast) == [FIVE, FIVE]


@pytest.mark.parametrize("first", [0, 1])
def test_a_hero_who_changed_party_is_paid_once_whichever_closes_first(cast, first):
    encounter = EncounterFoeFactory(wave__encounter__topic=cast.topic).wave.encounter
    left = start(cast, encounter=encounter)
    bending.bend(left, None, lambda state: bends.withdraw(state, 1))
    battles = [declare(left), declare(start(cast, [cast.classmate], encounter=encounter))]
    # Both consoles drew their ticks before either was closed.
    ticked = {battle: closing.default_purse(battle).paid for battle in battles}
    closing.close(battles[first], None, paid=ticked[battles[first]])
    assert closing.default_purse(battles[1 - first]).paid == ticked[battles[1 - first]]
    closing.close(battles[1 - first], None)
    assert held(cast) == [FIVE, FIVE]


def test_the_facilitator_changes_the_amounts_and_who_is_paid(cast, console, battle):
    declare(battle, Result.LOST)
    console.post("battle_close", magic=2, speed="", paid=[cast.classmate.pk, cast.outsider.pk])
    assert held(cast) == [Amounts(), Amounts(magic=2)]
    assert Award.objects.get().given_by == cast.facilitator


def test_a_bad_amount_leaves_the_battle_open(cast, console, battle):
    declare(battle)
    response = console.post("battle_close", attack=21, paid=cast.participant.pk)
    assert refusal(response) == "Attack crystals must be a whole number from 0 to 20."
    battle.refresh_from_db()
    assert battle.closed_at is None


def test_a_battle_that_is_still_being_fought_cannot_be_closed(console):
    assert "still being fought" in refusal(console.post("battle_close"))


def test_a_closed_battle_takes_no_second_close_undo_or_bend(cast, console, battle):
    finish(battle)
    assert console.post("battle_close", attack=9, paid=cast.participant.pk).url == battle.get_absolute_url()
    assert console.post("battle_undo").status_code == console.bend("lost").status_code == 409
    assert held(cast) == [FIVE, FIVE]


def test_someone_who_has_left_the_workshop_is_not_paid(cast, battle):
    cast.classmate.removed_at = timezone.now()
    cast.classmate.save()
    finish(battle)
    assert held(cast) == [FIVE, Amounts()]


def test_the_recap_phone_and_projector_show_the_level_up(cast, client, ash, battle):
    pay(cast.participant, Amounts(attack=1), "Work", "work")
    finish(battle)
    pay(cast.participant, Amounts(attack=9), "Later work", "later")
    skill = cast.participant.character.character_class.active_skill.name
    now = ash.client.get(reverse("battle_now", args=[cast.workshop.pk])).text
    for page in (ash.page(), now, client.get(battle.projector.get_absolute_url()).text):
        assert "Level 21" in page and "<b>25</b>" in page and f"New: {skill}" in page


@pytest.mark.parametrize(
    ("fallen", "said"),
    [(0, ["Every hero is still"]), (1, ["Fell, and", "Still standing"]), (2, ["Every hero fell"])],
)
def test_the_projector_says_a_fate_that_all_share_only_once(client, battle, fallen, said):
    for hero in range(fallen):
        bending.bend(battle, None, lambda state, hero=hero: bends.set_health(state, hero, 0))
    closing.close(battle if fallen == 2 else declare(battle, "time"), None)
    page = client.get(battle.projector.get_absolute_url()).text
    assert re.findall("Every hero is still|Every hero fell|Fell, and|Still standing", page) == said


@pytest.mark.django_db(transaction=True)
def test_racing_closes_pay_once(cast, battle):
    declare(battle)

    def close(_):
        try:
            closing.close(Battle.objects.get(), 1)
            return True
        except StaleStep:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(close, range(6))) == 1
    assert held(cast) == [FIVE, FIVE]
