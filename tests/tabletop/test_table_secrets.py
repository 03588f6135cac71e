"""Rearranging what a seat cannot see changes no byte that the site sends to that seat."""

import random
import re
from importlib import import_module

import pytest
from django.contrib import admin
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from tabletop import steps
from tabletop.games import GAMES
from tabletop.models import Game, Step
from tabletop.simulation import random_player
from tabletop.tables import changes, play
from tabletop.tables.people import GUEST_COOKIE
from tests.accounts.factories import UserFactory
from tests.tabletop.factories import dealt_table, reloaded

pytestmark = pytest.mark.django_db
MOVES, LOOK_EVERY = 40, 4


def everything_sent(table, guest):
    cache.clear()
    client = Client()
    client.cookies[GUEST_COOKIE] = guest
    page = client.get(reverse("table_board", args=[table.key])).text
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page), changes.draw(table.pk).frame()


@pytest.mark.parametrize("slug", GAMES)
def test_pages_logs_and_streams_give_nothing_away(slug, seeded_tables):
    specimen = import_module(f"tests.goblin_{slug}.specimen").SPECIMEN
    engine, chance, differed = specimen.engine, random.Random(0), 0
    table = dealt_table(UserFactory(), "Pip", slug=slug)
    for number in range(MOVES):
        step = steps.latest(table.game_id)
        state, stored = engine.load_state(step.state), Step.objects.filter(pk=step.pk)
        for seat, guest in ((1, "Pip"), (None, "Watcher")) if number % LOOK_EVERY == 0 else ():
            sent, twin = everything_sent(table, guest), specimen.rearrange(state, seat, chance)
            stored.update(state=engine.dump_state(twin))
            assert everything_sent(table, guest) == sent
            stored.update(state=step.state)
            differed += twin != state
        if not reloaded(table).is_playing:
            break
        with changes.changing(table.pk) as held:
            play.make_move(held, held.decider, random_player(None, engine.choices(state), chance), None)
    assert differed >= 2


@pytest.fixture
def seeded_tables(monkeypatch):
    dice = play.RandomDice(1)
    monkeypatch.setattr(play, "RandomDice", lambda: dice)


def test_no_admin_page_shows_a_stored_game():
    assert not admin.site.is_registered(Step) and not admin.site.is_registered(Game)
