"""What the page that follows the session shows, and when a phone has to fetch its own part."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from battles.play import bending
from battles.rules import bends
from runner import phones, running
from runner.agenda import ScenePage
from runner.models import Scene, SessionRun
from tests.battles.playing import declare, finish, give_heroes, start


@pytest.fixture
def page(cast, client):
    give_heroes(cast)
    client.force_login(cast.participant.user)
    return lambda route="battle_now": client.get(reverse(route, args=[cast.workshop.pk])).text


def version(cast, member):
    versions = phones.update(cast.workshop.pk).private_versions
    return versions.get(str(member.pk), versions["*"])


@pytest.mark.parametrize("end", [finish, declare])
def test_a_result_lasts_through_the_ending_but_not_into_the_discussion(cast, page, end):
    end(start(cast, session=cast.session), "lost")
    running.go_to(cast.session, ScenePage(Scene.LOSS))
    assert ">Defeat<" in page()
    running.go_to(cast.session, ScenePage(Scene.DISCUSSION))
    assert ">Defeat<" not in page()


def test_a_live_battle_stays_on_the_phone_whatever_the_room_has_moved_on_to(cast, page):
    start(cast, session=cast.session)
    running.go_to(cast.session, ScenePage(Scene.DISCUSSION))
    assert "Your turn!" in page()


def test_a_turned_page_makes_no_phone_fetch_and_a_battle_only_its_own(cast, page):
    before = version(cast, cast.participant)
    running.go_to(cast.session, ScenePage(Scene.OPENING))
    assert version(cast, cast.participant) == before
    start(cast, [cast.participant], session=cast.session)
    assert version(cast, cast.participant) != before == version(cast, cast.classmate)
    assert f'data-private-version="{version(cast, cast.participant)}"' in page("battle_now_own")


def test_a_hero_who_is_withdrawn_is_offered_the_battle_to_watch(cast, page):
    battle = start(cast, session=cast.session)
    bending.bend(battle, None, lambda state: bends.withdraw(state, 0))
    assert "Ash is ready" in page() and f'href="{battle.get_absolute_url()}">Watch' in page()


def test_the_homework_stays_after_the_session_until_it_is_old_or_another_battle_begins(cast, page):
    running.go_to(cast.session, ScenePage(Scene.WRAP_UP))
    running.finish(cast.session)
    assert "Win your next crystal" in page()
    SessionRun.objects.update(finished_at=timezone.now() - timedelta(hours=3))
    assert "Win your next crystal" not in page()
    SessionRun.objects.update(finished_at=timezone.now())
    start(cast)
    assert "Win your next crystal" not in page() and "Your turn!" in page()
