"""Who has the host's controls, what the log says of them, and getting back into a game."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.urls import reverse

from tabletop import steps
from tabletop.background import BOTS
from tabletop.tables import changes, seat_links
from tests.accounts.factories import UserFactory
from tests.tabletop.factories import dealt_table, reloaded, waiting_table
from tests.tabletop.test_tables import a_move, act, browser_of, leave_alone, names, page

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    return UserFactory(name="Sample Ada")


def log(person, table):
    return [" ".join(lines) for _, lines in page(person, table).context["log"]]


class TestTheHostsControls:
    def test_they_stay_with_a_host_who_waits_long_for_guests(self, host):
        table = waiting_table(host, "Pip", slug="wars")
        leave_alone(table, minutes=20)
        assert act(host, table, "host_here").status_code == 204
        assert act("Pip", table, "deal").status_code == 403
        assert act("Pip", table, "option", option="no_warlock", on="1").status_code == 403

    def test_they_stay_with_a_host_who_thinks_long_about_a_move(self, host):
        table = dealt_table(host, "Pip")
        if table.decider == 1:
            act("Pip", table, "move", **a_move(table))
        leave_alone(table, minutes=20)
        page(host, table)
        assert act("Pip", table, "hand_over", seat=table.players[0].pk, to="bot").status_code == 403
        assert act("Pip", table, "call_time").status_code == 403

    def test_they_stay_with_a_host_who_lets_a_bot_play(self, host):
        table = dealt_table(host, "Pip")
        act(host, table, "hand_over", seat=table.players[0].pk, to="bot")
        assert act("Pip", table, "call_time").status_code == 403
        assert log("Pip", table)[0] == "Sample Ada let a bot take over."

    def test_they_come_back_with_the_host_and_the_screens_follow(self, host):
        table = dealt_table(host, "Pip")
        leave_alone(table, minutes=4)
        gone = changes.screen_version(reloaded(table))
        assert "Call time" in page("Pip", table).text
        act(host, table, "host_here")
        assert "Call time" not in page("Pip", table).text
        assert changes.screen_version(reloaded(table)) != gone

    def test_a_stand_in_cannot_push_aside_someone_who_is_playing(self, host):
        table = dealt_table(host, "Pip", "Wren", slug="wars")
        leave_alone(table, minutes=4)
        act("Pip", table, "pace", pace="slow")
        wren = table.players[2].pk
        assert act("Pip", table, "hand_over", seat=wren, to="bot").status_code == 403
        assert browser_of("Pip").get(reverse("table_offer_seat", args=[table.key, wren])).status_code == 403

    def test_the_log_names_who_used_them(self, host):
        table = waiting_table(host, "Pip", slug="wars")
        leave_alone(table, minutes=6)
        act("Pip", table, "option", option="no_warlock", on="1")
        act("Pip", table, "deal")
        act("Pip", table, "hand_over", seat=table.players[0].pk, to="bot")
        assert [act("Pip", table, "call_time").status_code for _ in range(2)] == [200, 409]
        ended, called, handed, _, dealt, switched = log(host, table)
        assert ended.startswith("Time was called.")
        assert (called, handed, dealt, switched) == (
            "Pip called time.",
            "Pip let a bot play for you.",
            "Pip dealt the cards.",
            "Pip switched on the house rule “No Warlock”.",
        )


@pytest.mark.parametrize("nickname", ["You", " you! ", "The host", "Snag (bot)"])
def test_the_tables_own_words_are_no_nickname(host, nickname):
    table = waiting_table(host)
    assert "would confuse" in act("Pip", table, "sit", nickname=nickname).text
    assert act("Pip", table, "sit", nickname="Youssef").status_code == 200


def test_a_rematch_has_no_bot_in_anyones_seat(host):
    table = dealt_table(host, "Pip")
    act("Pip", table, "hand_over", seat=table.players[1].pk, to="bot")
    act(host, table, "call_time")
    act(host, table, "rematch")
    assert not any(seat.is_automatic for seat in reloaded(table).rematch.players)


def test_a_closed_tables_address_says_so(host):
    table = waiting_table(host, "Pip")
    act(host, table, "close")
    assert "That table has been closed" in page("Pip", table).text


def test_someone_who_is_out_skips_to_the_result_once_only_bots_are_left(host, monkeypatch):
    table = dealt_table(host, "Pip", slug="wars", bots=2)
    act(host, table, "resign")
    assert "Skip to the result" not in page(host, table).text
    assert "Someone is still playing" in act(host, table, "skip").text
    act("Pip", table, "resign")
    assert "Skip to the result" in page("Pip", table).text
    assert [act("Pip", table, "skip").status_code for _ in range(2)] == [200, 409]
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(BOTS, "submit", pool.submit)
        while (update := changes.draw(table.pk)).advance_after is not None:
            assert update.advance_after == 0
            changes.move_bot(table.pk, str(update.version))
    table = reloaded(table)
    assert table.is_over and table.winner in (None, 2, 3)
    assert (
        table.rules.engine.decider(table.rules.engine.load_state(steps.latest(table.game_id).state)) is None
    )


class TestANewPhone:
    @pytest.fixture
    def table(self, host):
        return dealt_table(host, "Pip")

    @pytest.fixture
    def link(self, host, table):
        offer = browser_of(host).get(reverse("table_offer_seat", args=[table.key, table.players[1].pk]))
        return re.search(r'data-copy="([^"]+)"', offer.text)[1]

    def test_the_seat_moves_once_and_comes_back_from_the_bot(self, host, table, link):
        act(host, table, "hand_over", seat=table.players[1].pk, to="bot")
        phone = browser_of("NewPhone")
        assert "Take my seat back" in phone.get(link).text
        assert page("Pip", table).context["scene"].seat == 1
        assert [phone.post(link).status_code for _ in range(2)] == [302, 302]
        assert [page(who, table).context["scene"].seat for who in ("NewPhone", "Pip")] == [1, None]
        assert not reloaded(table).players[1].away
        assert log("Watcher", table)[0] == "Sample Ada moved the seat of Pip to another device."
        assert "has been used" in browser_of("Another").post(link).text

    def test_a_phone_that_is_signed_in_takes_it_for_the_account(self, table, link):
        browser_of(UserFactory(name="Sample Pippa")).post(link)
        assert names(table) == ["Sample Ada", "Sample Pippa"]

    def test_nobody_gets_a_second_seat(self, host, link):
        assert "at this table already" in browser_of(host).post(link).text

    def test_the_link_runs_out(self, link, monkeypatch):
        monkeypatch.setattr(seat_links, "LIFETIME", timedelta(seconds=-1))
        assert "over an hour old" in browser_of("NewPhone").post(link).text
