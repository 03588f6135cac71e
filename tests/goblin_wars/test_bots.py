import json
import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from goblin_wars import starter
from goblin_wars.bots.players import bot, passive
from goblin_wars.models import Card
from goblin_wars.odds import kill_spread, recruit_chance
from goblin_wars.rules import ENGINE
from tabletop import simulate_command
from tabletop.engine import Move, check_move
from tests.goblin_wars.specimen import SPECIMEN
from tests.goblin_wars.table import BEN, CAT, DECK, NUMBERS, Table, names
from tests.tabletop.specimens import random_game

pytestmark = pytest.mark.slow


def decide(player, table):
    return player(ENGINE.view(table.state, table.decider), ENGINE.choices(table.state), random.Random(0))


def test_the_odds_are_exact():
    assert kill_spread((0.5, 0.5, 1.0)) == (0, 0.25, 0.5, 0.25)
    assert [recruit_chance(DECK[NUMBERS["1S4"]], tokens) * 6 for tokens in (0, 1, 9)] == [2, 3, 6]


@pytest.mark.parametrize("player", [bot, passive])
def test_it_has_a_legal_answer_to_any_position(player):
    for seed in range(SPECIMEN.games):
        for state, _ in list(random_game(SPECIMEN, seed))[:-1]:
            choices = ENGINE.choices(state)
            check_move(choices, player(ENGINE.view(state, ENGINE.decider(state)), choices, random.Random(0)))


def test_the_bot_sends_everyone_to_finish_off_a_lone_leader():
    move = decide(bot, Table("king 4a 5a 5b", "baron").play("skip"))
    assert (move.kind, names(move.picked)) == ("combat", "4a 5a 5b king")


def test_the_bot_starts_no_combat_against_a_stronger_army():
    table = Table("king 1a 2a", "baron 3a 4a 4b 5a 5b", tokens=[0, 3]).play("skip")
    assert decide(bot, table).kind != "combat"


def test_the_bot_spends_what_it_takes_to_save_its_leader():
    table = Table("king 4a 5a", "baron", tokens=[0, 2]).act("combat", BEN, cards="4a 5a", rolls=[1, 1, 6])
    assert decide(bot, table) == Move("lose", (2,))


def test_the_bot_loses_its_weakest_goblin():
    table = Table("king 5a", "baron shaman 1a 4a").act("combat", BEN, cards="5a", rolls=[1, 6, 6, 6, 6])
    assert names(decide(bot, table).picked) == "1a"


def test_passive_attacks_only_when_one_rival_is_left():
    table = Table("king 4a 5a 5b", "baron", "captain").play("skip")
    assert decide(passive, table) == Move("pass")
    assert decide(passive, table.resign(CAT)).kind == "combat"


def run(*flags):
    output, progress = StringIO(), StringIO()
    call_command("simulate_wars", *flags, stdout=output, stderr=progress)
    return output.getvalue(), progress.getvalue()


def simulate(*flags):
    return json.loads(run(*flags, "--json")[0].splitlines()[-1])


@pytest.mark.django_db
class TestSimulateWars:
    @pytest.fixture(autouse=True)
    def deck(self):
        starter.install()

    def test_the_bot_beats_three_random_players(self):
        result = simulate("--seats", "random,bot,random,random", "--games", "100")
        assert list(result) == ["games", "wins", "draws", "hit_limit", "median_turns"]
        assert sum(result["wins"]) + result["draws"] == result["games"] == 100
        assert result["wins"][1] >= 85

    def test_the_bot_beats_a_passive_player(self):
        assert simulate("--seats", "bot,passive", "--games", "60")["wins"][0] > 35

    def test_passive_players_reach_the_round_limit(self):
        result = simulate("--seats", "passive,passive,passive", "--games", "2")
        assert (result["hit_limit"], result["median_turns"]) == (2, 150)

    def test_a_seed_repeats_and_another_differs(self):
        first, again, other = (
            simulate("--seats", "bot,bot", "--games", "30", "--seed", seed) for seed in "112"
        )
        assert first == again != other

    def test_it_plays_the_deck_in_use(self):
        flags = ("--seats", "bot,bot", "--games", "20")
        before = simulate(*flags)
        Card.objects.update(value=1)
        assert simulate(*flags)["median_turns"] > before["median_turns"]

    def test_progress_goes_to_stderr_and_the_plain_result_is_a_table(self, monkeypatch):
        monkeypatch.setattr(simulate_command, "SECONDS_BETWEEN_REPORTS", 0)
        output, progress = run("--seats", "Bot, random", "--games", "2")
        assert progress.splitlines() == ["Played 1 of 2 games", "Played 2 of 2 games"]
        assert output.splitlines()[1].split() == ["Seat", "1", "(bot)", "won", "2", "100.0%"]

    @pytest.mark.parametrize(
        ("flags", "reason"),
        [
            ("--seats bot", "needs 2 to 6 players, and has 1"),
            ("--seats bot,bot,bot,bot,bot,bot,bot", "needs 2 to 6 players, and has 7"),
            ("--seats bot,wizard", "has 'wizard'. Each seat is one of: bot, passive, random"),
            ("--games 0", "must be from 1 to 1,000,000, not 0"),
            ("--seats bot,bot,bot,bot,bot,bot --no-warlock", "5 players at most"),
        ],
    )
    def test_bad_flags_are_refused_with_the_reason(self, flags, reason):
        with pytest.raises(CommandError, match=reason):
            run(*flags.split())

    def test_a_deck_that_cannot_be_dealt_is_refused_with_the_reason(self):
        Card.objects.filter(kind="shaman").delete()
        with pytest.raises(CommandError, match="needs exactly 36 Goblins, and has 35"):
            run()
