import random

import pytest

from goblin_wars.rules import ENGINE, stopping
from goblin_wars.rules.deal import start
from goblin_wars.rules.state import Ending, Options
from tabletop.dice import RandomDice
from tabletop.engine import IllegalMove
from tests.goblin_wars.specimen import SPECIMEN, check
from tests.goblin_wars.table import ANN, BEN, CAT, DECK, NUMBERS, Table
from tests.tabletop.specimens import random_game


def test_the_game_stops_when_everyone_has_had_fifty_turns():
    table = Table("king 1a", "baron 2a 3a", "captain")
    for _ in range(149):
        table.act("pass")
    assert table.decider == CAT
    table.act("pass")
    assert (table.state.ending, table.state.winner, table.state.turns) == (Ending.ROUND_LIMIT, BEN, 150)


def test_rounds_are_still_counted_when_the_starter_is_out():
    table = Table("king", "baron", "captain").resign(ANN)
    assert table.act("pass").act("pass").state.round == 2


@pytest.mark.parametrize(
    ("ann", "tokens", "winner"),
    [("king 1a 1b", [0, 9], ANN), ("king 1a", [1, 2], BEN), ("king 1a", [2, 2], None)],
)
def test_at_time_most_goblins_wins_then_most_tokens_or_it_is_a_draw(ann, tokens, winner):
    table = Table(ann, "baron 5a", tokens=tokens).call_time()
    assert (table.decider, table.state.ending, table.state.winner) == (None, Ending.TIME_CALLED, winner)


def test_kills_already_rolled_count_when_time_is_called():
    table = Table("king 4a 5a", "baron 1a 2a 3a", tokens=[0, 1])
    table.act("combat", BEN, cards="4a 5a", rolls=[1, 1, 6, 6, 6, 6]).call_time()
    assert (table.hand(BEN), table.tokens, table.state.winner) == ("2a 3a", [1, 0], ANN)


def test_resigning_is_elimination_even_out_of_turn():
    table = Table("king", "baron 1a", "captain", tokens=[0, 2, 0]).resign(BEN)
    assert (table.standing, table.discards, table.state.supply, table.decider) == ([ANN, CAT], "1a", 30, ANN)
    assert table.resign(ANN).state.winner == CAT


def test_resigning_does_not_undo_the_kills_that_the_player_rolled():
    table = Table("king 1a 2a", "baron 3a 4a", "captain").act(
        "combat", BEN, cards="1a 2a", rolls=[1, 6, 1, 6, 6]
    )
    table.resign(ANN)
    assert (table.decider, table.play("lose", 0, cards="3a").hand(BEN)) == (BEN, "4a")


def test_a_challenge_that_is_broken_off_costs_and_shows_no_stake():
    table = (
        Table("king", "baron", "captain", tokens=[2, 2, 0])
        .act("challenge", BEN)
        .play("accept", 2)
        .resign(ANN)
    )
    assert (table.tokens, ENGINE.view(table.state, CAT).clash, table.decider) == ([0, 2, 0], None, BEN)


def test_nobody_resigns_twice_or_stops_a_finished_game():
    table = Table("king", "baron", "captain").resign(BEN)
    with pytest.raises(IllegalMove):
        table.resign(BEN)
    table.call_time()
    with pytest.raises(IllegalMove):
        table.call_time()
    with pytest.raises(IllegalMove):
        table.resign(ANN)


def test_anyone_may_resign_and_time_may_be_called_at_any_moment():
    dice, chance = RandomDice(1), random.Random(1)
    for seed in range(20):
        for state, _ in list(random_game(SPECIMEN, seed))[:-1]:
            stopped, _ = stopping.call_time(state)
            check(stopped)
            assert ENGINE.decider(stopped) is None
            while ENGINE.decider(state) is not None:
                seat = chance.choice(state.standing())
                state, _ = stopping.resign(state, seat, dice)
                check(state)
                assert seat not in state.standing()


def test_the_table_options_are_off_unless_chosen():
    assert Options() == Options(regenerate_once=False, no_warlock=False, first_turn_truce=False)
    assert "combat:1" in Table("king", "baron").play("skip").keys


def test_without_the_warlock_five_may_play():
    state, _ = start(DECK, 5, Options(no_warlock=True), RandomDice(1))
    assert {player.leader for player in state.players} == set(range(6)) - {NUMBERS["warlock"]}
    with pytest.raises(IllegalMove, match="5 players at most"):
        start(DECK, 6, Options(no_warlock=True), RandomDice(1))


def test_under_the_truce_nobody_is_attacked_challenged_or_robbed_before_their_first_turn():
    table = Table("king 1a", "warlock shaman 1S2", "captain 2a", first_turn_truce=True).play("skip")
    assert (table.decider, table.keys) == (BEN, ["turn", "steal:0", "skip"])
    assert table.play("skip").keys == ["combat:0", "missile:0", "zap:0", "challenge:0", "pass"]
