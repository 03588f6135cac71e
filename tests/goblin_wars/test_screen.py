"""What the table tells a player, and what it keeps from them."""

import random
import re

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from goblin_wars.rules import ENGINE
from goblin_wars.rules.state import Phase
from goblin_wars.screen.board import present
from goblin_wars.screen.narration import narrate
from tabletop.games import Scene
from tabletop.models import Step
from tabletop.tables import changes
from tabletop.tables.people import GUEST_COOKIE
from tests.accounts.factories import UserFactory
from tests.goblin_wars.specimen import SPECIMEN, rearrange
from tests.goblin_wars.stored import table_at
from tests.goblin_wars.table import ANN, BEN, CAT, Table
from tests.tabletop.specimens import random_game

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay"]


def scene_of(state, events, seat):
    choices = ENGINE.choices(state) if seat is not None and seat == ENGINE.decider(state) else []
    return Scene(ENGINE.view(state, seat), seat, NAMES[: len(state.players)], choices, [events], step=1)


def shown(table):
    return present(scene_of(table.state, table.events, table.decider))


def board(state, events, seat):
    scene = scene_of(state, events, seat)
    html = render_to_string("goblin_wars/_board.html", {"scene": scene, **present(scene)})
    return html + " ".join(narrate(events, scene.view, scene.names))


def told(table, seat=None):
    return " ".join(narrate(table.events, ENGINE.view(table.state, seat), NAMES))


def plan(table, key):
    return next(plan for plan in shown(table)["controls"].plans if plan.choice.key == key)


@pytest.fixture(scope="module")
def moments():
    """A few moments of each phase, from random games."""
    by_phase = {phase: [] for phase in Phase}
    for seed in range(SPECIMEN.games):
        for state, events in random_game(SPECIMEN, seed):
            by_phase[state.phase].append((state, events))
    return [moment for found in by_phase.values() for moment in random.Random(0).sample(found, 4)]


def test_every_choice_has_a_button_and_there_are_no_others(moments):
    for state, events in moments:
        keys = re.findall(r'name="choice" value="([^"]+)"', board(state, events, ENGINE.decider(state)))
        assert sorted(keys) == sorted(choice.key for choice in ENGINE.choices(state))


def test_in_every_phase_the_board_is_the_same_however_the_secrets_lie(moments):
    chance = random.Random(0)
    for state, events in moments:
        for seat in {None, 0, ENGINE.decider(state)}:
            assert board(rearrange(state, seat, chance), events, seat) == board(state, events, seat)


def test_every_event_of_random_play_is_told():
    for seed in range(SPECIMEN.games):
        for state, events in random_game(SPECIMEN, seed):
            lines = narrate(events, ENGINE.view(state, 0), NAMES)
            assert len(lines) == len(events) and all(line.endswith(".") for line in lines)


@pytest.mark.django_db
def test_a_stake_sent_through_the_site_shows_on_no_other_page_and_in_no_stream():
    def browser(guest):
        client = Client()
        client.cookies[GUEST_COOKIE] = guest
        return client

    def page(client):
        return re.sub(
            r'"csrfmiddlewaretoken" value="\w+"',
            "",
            client.get(reverse("table_board", args=[table.key])).text,
        )

    host, ann = UserFactory(), Client()
    ann.force_login(host)
    table = table_at(host, Table("king 1a", "baron 2a", "captain", tokens=[3, 3, 0]).act("challenge", BEN))
    public, bens = [], []
    for stake in (0, 3):
        browser("Ben").post(reverse("table_move", args=[table.key]), {"step": 1, "choice": f"accept:{stake}"})
        public.append(
            [page(ann), page(browser("Cat")), page(browser("Watcher")), changes.draw(table.pk).frame()]
        )
        bens.append(page(browser("Ben")))
        Step.objects.filter(game=table.game, number=2).delete()
        table.save()
    assert public[0] == public[1] and "Ben has accepted your Challenge" in public[0][0]
    assert "staked 0" in bens[0] and "staked 3" in bens[1]


def test_a_fight_is_told_from_the_readers_side():
    table = Table("king 5a", "baron 1a", "captain").act("combat", BEN, cards="king 5a", rolls=[1, 1, 6, 6])
    assert told(table, BEN) == (
        "Ann attacked you. Ann scored 2 Kills. You scored no Kills. You lost 1a. "
        "You lost baron and are out. Ann took 1 token."
    )


def test_each_die_lies_beside_its_card():
    table = Table("king crazy 2a", "baron 1a").act("combat", BEN, cards="crazy 2a", rolls=[3, 2, 4])
    bands = [
        [(f.face.name, f.roll, f.kill, f.lost) for f in band.fighters]
        for band in shown(table)["battlefield"].bands
    ]
    assert bands == [
        [("crazy", None, True, True), ("2a", 3, False, False)],
        [("baron", 2, True, False), ("1a", 4, False, True)],
    ]


def test_the_row_shows_each_chance_with_and_without_tokens():
    row = shown(Table("king", "baron", tokens=[1, 0], top="1S4", row="5a").play("turn"))["row"]
    assert [(piece.odds, piece.odds_with_tokens) for piece in row] == [("17%", "33%"), ("33%", "50%")]


def test_a_challenge_warns_only_a_player_with_no_goblin_to_give_up():
    assert not plan(Table("king 1a", "baron").play("skip"), "challenge:1").warning
    assert "you are out" in plan(Table("king", "baron").play("skip"), "challenge:1").warning
    stakes = shown(Table("king", "baron", tokens=[0, 1]).act("challenge", BEN))["controls"].stakes
    assert ["you are out" in stake.warning for stake in stakes] == [True, True]


@pytest.mark.parametrize(("tokens", "warns"), [(1, True), (2, False)])
def test_zap_warns_when_more_could_shoot_back_than_tokens_could_stop(tokens, warns):
    table = Table("warlock", "baron 1a 2a", tokens=[tokens, 0]).play("skip")
    assert bool(plan(table, "zap:1").warning) == warns


def test_keeping_tokens_that_would_save_the_leader_carries_a_warning_and_is_not_offered_first():
    table = Table("king 5a", "baron", tokens=[0, 1]).act("combat", BEN, cards="5a", rolls=[1, 6])
    plans = shown(table)["controls"].plans
    assert [(p.label, bool(p.warning)) for p in plans] == [
        ("Spend 1 token", False),
        ("Lose your Leader", True),
    ]


@pytest.mark.parametrize(
    ("end", "ending"),
    [
        (lambda table: table.resign(ANN).resign(CAT), "baron is the last Leader standing."),
        (lambda table: table.call_time(), "Time was called, and tokens broke the tie."),
        (lambda table: table.resign(BEN).call_time(), "Time was called, and most Goblins wins."),
    ],
)
def test_the_banner_says_why_the_game_ended(end, ending):
    assert shown(end(Table("king 1a", "baron 2a", "captain", tokens=[1, 0, 0])))["ending"] == ending


def test_a_zap_and_a_missile_show_the_value_that_their_die_is_read_against():
    table = Table("warlock", "baron 1S2 2a").act("zap", BEN, rolls=[4, 3])
    field = shown(table)["battlefield"]
    assert [(f.face.value, f.roll, f.kill) for band in field.bands for f in band.fighters] == [
        ("4", 4, True),
        ("2", 3, False),
    ]
    assert field.rule == "Zap is a missile that Kills on 1 to 4"


def test_the_warriors_shield_is_named_before_and_after_it_stops_a_missile():
    table = Table("king 1S4", "warrior").play("skip")
    assert "He is alone, so this can kill nobody." in plan(table, "missile:1").hint
    table.play("missile", BEN, cards="1S4", rolls=[1])
    assert "The Warrior’s shield saved Ben from 1 Kill." in told(table)
    assert shown(table)["battlefield"].bands[1].notes == ["the Warrior’s shield stopped 1 Kill"]


def test_kills_that_cannot_reach_a_leader_who_stayed_home_are_accounted_for():
    table = Table("king 1a", "baron 5a").act("combat", BEN, cards="1a", rolls=[6, 1, 1])
    assert "Ann lost 1a. Ann had nobody left in the fight to take 1 Kill." in told(table)


def test_someone_who_is_challenged_is_told_the_stakes():
    prompt = shown(Table("king", "baron 1a", tokens=[0, 1]).act("challenge", BEN))["prompt"]
    assert "The winner takes 2 tokens. The loser gives up a Goblin, or is out." in prompt


def test_the_recap_tells_only_what_happened_to_you_since_your_last_decision():
    table, recent = Table("king 5a", "baron 2a", "captain 1a", top="4a 4b"), []

    def play(*move, **details):
        recent.append(table.play(*move, **details).events)

    def recap_of(seat):
        return present(Scene(ENGINE.view(table.state, seat), seat, NAMES[:3], [], recent, len(recent)))[
            "recap"
        ]

    play("skip")
    play("combat", CAT, cards="5a", rolls=[1, 6, 6])
    play("skip")
    play("pass")
    assert recap_of(CAT) == "Ann attacked you. You lost 1a. Ann took 1 token."
    assert recap_of(BEN) == recap_of(None) == ""
    play("turn")
    assert recap_of(CAT) == ""
