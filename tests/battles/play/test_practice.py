"""The practice battle."""

import pytest
from django.urls import reverse

from battles.models import Battle
from battles.play import moves
from battles.play.current import running_battles
from battles.screens.board import Board
from battles.screens.coach import lessons
from crystals.models import Award
from tabletop.models.log import Game
from tests.battles.playing import Hand, give_heroes, start


@pytest.fixture
def url(cast, client):
    give_heroes(cast)
    client.force_login(cast.participant.user)
    return reverse("practice", args=[cast.workshop.pk])


@pytest.fixture
def battle(client, url):
    client.post(url)
    return Battle.objects.get()


def test_each_step_is_explained(ash, battle):
    assert "fastest first" in ash.page()
    moves.set_options(battle, typed_dice=True, foes_play_themselves=False)
    ash.move("attack:1:1")
    for face in (10, 6):
        battle.refresh_from_db()
        moves.give_die(battle, Board(battle).asking.number, face)
    assert lessons(Board(battle))[0].startswith(
        "Ash rolled 10 and added 5 for attack, making 15. "
        "Straw Dummy 1 rolled 6 and added 1 for defense, making 7. The difference, 8, is the damage."
    )


def test_it_plays_to_its_end_and_pays_and_fixes_nothing(cast, ash, battle):
    while not battle.result:
        moves.play_foe(battle.pk, battle.revision)
        assert ash.move("suggested").status_code in (200, 422)
        battle.refresh_from_db()
    assert "Practise again" in ash.page()
    cast.participant.character.refresh_from_db()
    assert not Award.objects.exists() and not cast.participant.character.has_fought
    assert running_battles(cast.facilitator) == []


def test_a_facilitator_cannot_close_their_own_practice_for_pay(cast, battle):
    cast.participant.role = "facilitator"
    cast.participant.save()
    assert Hand(cast.participant, battle).post("battle_close", attack=5).status_code == 403


def test_a_new_practice_takes_the_place_of_the_last(client, url, battle):
    client.post(url)
    assert Battle.objects.get() != battle
    assert Game.objects.count() == 1


def test_a_real_battle_calls_its_hero_away_from_practice(cast, client, url, battle):
    real = start(cast)
    assert Battle.objects.get() == real
    assert client.get(url).url == reverse("battle_now", args=[cast.workshop.pk])
