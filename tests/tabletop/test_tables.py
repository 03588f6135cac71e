"""Opening a table, filling it, playing at it and leaving it."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts import limits
from goblin_rush import starter
from goblin_rush.models import Card
from tabletop import steps
from tabletop.models import Table
from tabletop.tables import changes, seating
from tabletop.tables.lists import games_of
from tabletop.tables.people import GUEST_COOKIE
from tests.accounts.factories import UserFactory
from tests.racing import race
from tests.tabletop.factories import dealt_table, finished_table, reloaded, waiting_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    starter.install()
    return UserFactory(name="Sample Ada")


def browser_of(person=None):
    client = Client()
    if isinstance(person, str):
        client.cookies[GUEST_COOKIE] = person
    elif person:
        client.force_login(person)
    return client


def act(person, table, action, **form):
    client = person if isinstance(person, Client) else browser_of(person)
    return client.post(reverse(f"table_{action}", args=[table.key]), form, headers={"HX-Request": "true"})


def page(person, table):
    return browser_of(person).get(table.get_absolute_url())


def names(table):
    return [seat.name for seat in reloaded(table).players]


def a_move(table):
    engine, step = table.rules.engine, steps.latest(table.game_id)
    choice = engine.choices(engine.load_state(step.state))[0]
    return {"step": step.number, "choice": choice.key, "picked": choice.options[: choice.least]}


def leave_alone(table, minutes):
    then = timezone.now() - timedelta(minutes=minutes)
    Table.objects.filter(pk=table.pk).update(created_at=then, changed_at=then)


def open_table(user, **form):
    return browser_of(user).post(reverse("table_open", args=["rush"]), form)


class TestOpening:
    def test_the_host_is_seated_and_shown_a_link_a_code_and_a_qr_code(self, host):
        address = open_table(host).url
        table = Table.objects.get()
        assert (address, names(table)) == (table.get_absolute_url(), ["Sample Ada"])
        assert f"http://testserver/play/{table.code}/" in page(host, table).text
        assert 'aria-label="QR code"' in page(host, table).text

    def test_playing_the_bots_is_one_click_and_a_repeated_click_opens_one_table(self, host):
        first, again = (open_table(host, against="easy", token="abc").url for _ in range(2))
        table = Table.objects.get()
        assert first == again
        assert table.is_playing and [seat.bot for seat in table.players] == ["", "easy"]

    def test_an_unplayable_deck_is_explained_and_opens_nothing(self, host):
        Card.objects.filter(role="first").delete()
        assert "exactly one First Goblin" in open_table(host, against="easy").text
        assert not Table.objects.exists()

    def test_open_tables_are_limited_but_finished_and_forgotten_ones_do_not_count(self, host, monkeypatch):
        monkeypatch.setattr(seating, "MOST_OPEN_TABLES", 2)
        finished_table(host, bots=1)
        leave_alone(waiting_table(host), minutes=25 * 60)
        assert [open_table(host).status_code for _ in range(2)] == [302, 302]
        assert "You have 2 tables open" in open_table(host).text

    def test_the_host_can_close_a_table_until_the_deal(self, host):
        waiting, dealt = waiting_table(host), dealt_table(host, bots=1)
        assert act(host, waiting, "close")["HX-Redirect"] == reverse("games")
        assert act(host, dealt, "close").status_code == 422
        assert list(Table.objects.all()) == [dealt]
        assert changes.draw(waiting.pk) is None


class TestCodes:
    def test_a_code_is_read_however_it_is_typed(self, host, client):
        table = waiting_table(host)
        typed = f" {table.code[:3].lower()}-{table.code[3:]} "
        assert client.get(reverse("games"), {"code": typed}).url == table.get_absolute_url()

    def test_wrong_guesses_are_limited_and_right_ones_are_free(self, host, client, monkeypatch):
        monkeypatch.setattr(limits, "CODES", limits.Limit("wrong codes", tries=2, minutes=10))
        table = waiting_table(host)
        codes = [table.code] * 3 + ["WRONG"] * 2 + [table.code]
        answers = [client.get(reverse("table_join", args=[code])).status_code for code in codes]
        assert answers == [302, 302, 302, 404, 404, 429]
        assert client.get(table.get_absolute_url()).status_code == 200


class TestSittingDown:
    def test_a_guest_needs_only_a_nickname_and_sits_once(self, host, client):
        table = waiting_table(host)
        client.get(table.get_absolute_url())
        assert [act(client, table, "sit", nickname=" Pip\u202e ").status_code for _ in range(2)] == [200, 409]
        assert names(table) == ["Sample Ada", "Pip"]
        assert client.get(reverse("account_settings")).url.startswith(reverse("account_login"))

    def test_a_guest_keeps_the_seat_after_signing_in(self, host):
        table, client = dealt_table(host, "Pip"), browser_of("Pip")
        client.force_login(UserFactory())
        assert client.get(table.get_absolute_url()).context["scene"].seat == 1

    @pytest.mark.parametrize(
        ("nickname", "reason"),
        [
            (" \u200b", "Type a nickname"),
            ("x" * 25, "may have 24 characters"),
            ("sample ADA", "already called"),
        ],
    )
    def test_a_bad_nickname_is_explained_and_kept(self, host, nickname, reason):
        answer = act(None, waiting_table(host), "sit", nickname=nickname)
        assert answer.status_code == 422
        assert reason in answer.text and f'value="{nickname}"' in answer.text

    def test_a_latecomer_watches(self, host):
        assert "Every seat is taken" in act("Late", waiting_table(host, "Pip"), "sit", nickname="Late").text
        watcher = page("Late", dealt_table(host, "Pip"))
        assert "You are watching" in watcher.text and "Your hand" not in watcher.text

    def test_the_host_may_only_watch_and_fill_the_table_with_bots(self, host):
        table = waiting_table(host)
        act(host, table, "unseat", seat=table.players[0].pk)
        answers = [act(host, table, "add_bot", seated=seated).status_code for seated in (0, 0, 1, 2)]
        assert (answers, names(table)) == ([200, 409, 200, 422], ["Snag (bot)", "Nettle (bot)"])
        assert [act(host, table, "deal").status_code for _ in range(2)] == [200, 409]

    def test_one_player_is_too_few(self, host):
        assert "needs 2 players" in act(host, waiting_table(host), "deal").text

    def test_a_guest_cannot_unseat_someone_else(self, host):
        table = waiting_table(host, "Pip")
        assert act("Pip", table, "unseat", seat=table.players[0].pk).status_code == 403


class TestPlaying:
    def test_a_repeated_move_acts_once(self, host):
        table = dealt_table(host, "Pip")
        mover, form = [host, "Pip"][table.decider], a_move(table)
        assert [act(mover, table, "move", **form).status_code for _ in range(2)] == [200, 409]
        assert (steps.latest(table.game_id).number, reloaded(table).decider) == (1, 1 - table.decider)

    def test_nobody_moves_out_of_turn_or_against_the_rules(self, host):
        table = dealt_table(host, "Pip")
        mover, other = [host, "Pip"][table.decider], ["Pip", host][table.decider]
        assert "not your decision" in act(other, table, "move", **a_move(table)).text
        assert "not open right now" in act(mover, table, "move", step=0, choice="draw").text
        assert reloaded(table).version == table.version

    def test_a_move_works_without_scripts(self, host):
        table = dealt_table(host, "Pip")
        client = browser_of([host, "Pip"][table.decider])
        assert (
            client.post(reverse("table_move", args=[table.key]), a_move(table)).url
            == table.get_absolute_url()
        )
        assert steps.latest(table.game_id).number == 1

    def test_a_bot_moves_once_from_each_version(self, host):
        table = dealt_table(host, bots=1)
        if table.decider == 0:
            assert changes.draw(table.pk).advance_after is None
            act(host, table, "move", **a_move(table))
        act(host, table, "pace", pace="slow")
        update, before = changes.draw(table.pk), steps.latest(table.game_id).number
        assert update.advance_after == 3.5
        for _ in range(2):
            changes.move_bot(table.pk, str(update.version))
        assert (steps.latest(table.game_id).number, reloaded(table).decider) == (before + 1, 0)

    def test_resigning_ends_a_duel_once(self, host):
        table = dealt_table(host, "Pip")
        assert [act("Pip", table, "resign").status_code for _ in range(2)] == [200, 409]
        assert reloaded(table).status == "Sample Ada won"

    def test_the_host_calls_time_once(self, host):
        table = dealt_table(host, "Pip")
        assert [act(host, table, "call_time").status_code for _ in range(2)] == [200, 409]
        assert reloaded(table).status == "A draw"

    def test_the_projector_shows_no_hand_even_on_a_players_laptop(self, host):
        table = dealt_table(host, "Pip")
        scene = browser_of(host).get(reverse("table_projector", args=[table.key])).context["scene"]
        assert (scene.seat, scene.choices) == (None, [])

    def test_watchers_share_one_drawing_of_each_move_and_players_get_their_own(self, host):
        table = dealt_table(host, "Pip")
        address = reverse("table_board", args=[table.key])
        mine, first, second, pips = (browser_of(who).get(address) for who in (host, "One", "Two", "Pip"))
        assert first.text == second.text and first.templates and not second.templates
        assert ["Your hand" in board.text for board in (mine, second, pips)] == [True, False, True]
        assert "csrf" not in first.text
        act([host, "Pip"][table.decider], table, "move", **a_move(table))
        assert "placed the First Goblin" in browser_of("Two").get(address).text

    def test_everyone_who_asks_gets_the_same_rematch(self, host):
        table = finished_table(host, "Pip")
        first, second = (act(person, table, "rematch")["HX-Redirect"] for person in ("Pip", host))
        new = reloaded(table).rematch
        assert first == second == new.get_absolute_url()
        assert new.is_playing and (new.host, names(new)) == (host, names(table))
        assert page("Pip", new).context["scene"].seat == 1
        assert act(host, new, "rematch").status_code == 422


class TestAbsence:
    def test_the_host_hands_a_seat_to_a_bot_and_back(self, host):
        table = dealt_table(host, "Pip")
        seat = table.deciding_seat.pk
        act(host, table, "hand_over", seat=seat, to="bot")
        assert changes.draw(table.pk).advance_after is not None
        act(host, table, "hand_over", seat=seat, to="person")
        assert changes.draw(table.pk).advance_after is None

    def test_a_player_who_returns_takes_their_own_seat_back(self, host):
        table = dealt_table(host, "Pip")
        act(host, table, "hand_over", seat=table.players[1].pk, to="bot")
        assert page("Pip", table).context["scene"].choices == []
        assert "Take my seat back" in page("Pip", table).text
        act("Pip", table, "hand_over", seat=table.players[1].pk, to="person")
        assert not reloaded(table).players[1].away

    def test_a_host_who_keeps_the_table_waiting_can_be_replaced_by_a_bot(self, host):
        table = dealt_table(host, "Pip")
        if table.decider == 1:
            act("Pip", table, "move", **a_move(table))
        form, before = {"seat": table.players[0].pk, "to": "bot"}, changes.draw(table.pk).private_versions
        assert act("Pip", table, "hand_over", **form).status_code == 403
        leave_alone(table, minutes=3)
        assert changes.draw(table.pk).private_versions != before
        assert act("Watcher", table, "hand_over", **form).status_code == 403
        assert act("Pip", table, "hand_over", **form).status_code == 200
        assert act("Pip", table, "call_time").status_code == 200

    def test_players_may_deal_when_the_host_never_does(self, host):
        table = waiting_table(host, "Pip")
        assert act("Pip", table, "deal").status_code == 403
        leave_alone(table, minutes=6)
        assert act("Pip", table, "deal").status_code == 200

    def test_a_deleted_account_leaves_no_name_and_a_bot_plays_on(self, host):
        table = dealt_table(host, "Pip")
        if table.decider == 1:
            act("Pip", table, "move", **a_move(table))
        before = changes.draw(table.pk).private_versions
        host.delete()
        assert names(table) == ["A former player", "Pip"] and "Ada" not in page("Pip", table).text
        assert changes.draw(table.pk).private_versions != before
        changes.move_bot(table.pk, str(reloaded(table).version))
        assert reloaded(table).decider == 1
        assert [act("Pip", table, action).status_code for action in ("call_time", "rematch")] == [200, 200]


class TestALargerTable:
    def test_an_option_reaches_the_deal_and_the_rematch(self, host):
        table = waiting_table(host, slug="wars", bots=4)
        act(host, table, "option", option="no_warlock", on="1")
        for action in ("deal", "call_time", "rematch"):
            act(host, table, action)
        for dealt in (reloaded(table), reloaded(table).rematch):
            assert dealt.options == ["no_warlock"]
            assert "warlock.svg" not in page(host, dealt).text

    def test_an_option_that_limits_the_seats_is_held_to_both_ways(self, host):
        table = waiting_table(host, slug="wars", bots=5)
        assert "5 players at most" in act(host, table, "option", option="no_warlock", on="1").text
        act(host, table, "unseat", seat=table.players[5].pk)
        act(host, table, "option", option="no_warlock", on="1")
        assert act(host, table, "add_bot", seated=5).status_code == 422
        act(host, table, "option", option="no_warlock", on="")
        assert act(host, table, "add_bot", seated=5).status_code == 200

    def test_nobody_waits_on_a_player_who_resigns(self, host):
        table = dealt_table(host, "Pip", "Wren", slug="wars")
        leaver = [host, "Pip", "Wren"][table.decider]
        assert [act(leaver, table, "resign").status_code for _ in range(2)] == [200, 409]
        assert reloaded(table).decider not in (None, table.decider)
        assert "You are out" in page(leaver, table).text

    def test_a_screens_queries_do_not_grow_with_the_players(self, host):
        client, counts = browser_of(host), []
        for others in (1, 5):
            table = dealt_table(host, *UserFactory.create_batch(others), slug="wars")
            with CaptureQueriesContext(connection) as queries:
                client.get(reverse("table_board", args=[table.key]))
            counts.append(len(queries))
        assert counts[0] == counts[1]


class TestTheLobby:
    def test_it_lists_only_your_own_games_with_the_open_ones_first(self, host):
        playing, finished = dealt_table(host, "Pip"), finished_table(host, "Pip")
        waiting_table(UserFactory(), "Someone else")
        for person, tables in ((host, [playing, finished]), ("Pip", [playing, finished]), (None, [])):
            visits = browser_of(person).get(reverse("games")).context["visits"]
            assert [visit.table for visit in visits] == tables

    def test_an_account_can_download_its_results_without_other_peoples_names(self, host):
        waiting_table(host), finished_table(host, "Pip")
        act("Pip", dealt_table(host, "Pip"), "resign")
        assert [game["result"] for game in games_of(host)] == ["won", "drawn", "unfinished"]
        assert "Pip" not in str(games_of(host))

    def test_its_queries_do_not_grow_with_the_games(self, host):
        client, counts = browser_of(host), []
        for _ in range(3):
            dealt_table(host, UserFactory())
            with CaptureQueriesContext(connection) as queries:
                client.get(reverse("games"))
            counts.append(len(queries))
        assert len(set(counts)) == 1


def sent_together(requests):
    return sorted(race(lambda n: requests[n]().status_code, len(requests)))


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_racing_guests_take_the_last_seat_once(self, host):
        table = waiting_table(host)
        sitters = [lambda name=name: act(name, table, "sit", nickname=name) for name in "ABCDEF"]
        assert (sent_together(sitters), len(names(table))) == ([200] + [422] * 5, 2)

    def test_racing_clicks_move_once(self, host):
        table = dealt_table(host, "Pip")
        form, clients = a_move(table), [browser_of([host, "Pip"][table.decider]) for _ in range(6)]
        assert (
            sent_together([lambda client=client: act(client, table, "move", **form) for client in clients])
            == [200] + [409] * 5
        )
