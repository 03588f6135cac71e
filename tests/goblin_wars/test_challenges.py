import pytest

from goblin_wars.rules import ENGINE
from tests.goblin_wars.table import ANN, BEN, CAT, Table


def duel(table, stakes, rolls):
    return table.act("challenge", BEN).play("accept", stakes[BEN]).play("stake", stakes[ANN], rolls=rolls)


def test_an_opponent_with_a_token_may_refuse_by_giving_it_and_that_uses_up_the_action():
    table = Table("king", "baron", "captain", tokens=[0, 1, 0]).act("challenge", BEN)
    assert (table.decider, table.keys) == (BEN, ["accept:0", "accept:1", "refuse"])
    table.play("refuse")
    assert (table.tokens, table.state.turn) == ([1, 0, 0], BEN)


def test_an_opponent_without_a_token_must_fight_and_any_number_may_be_staked():
    table = Table("king", "baron", tokens=[2, 0]).act("challenge", BEN)
    assert (table.decider, table.keys) == (ANN, ["stake:0", "stake:1", "stake:2"])


def test_stakes_are_secret_until_both_are_made():
    table = Table("king 1a", "baron 2a", tokens=[2, 3]).act("challenge", BEN).play("accept", 2)
    assert ENGINE.view(table.state, BEN).clash.defender.stake == 2
    for seat in (ANN, None):
        view = ENGINE.view(table.state, seat)
        assert (view.clash.defender.stake, view.players[BEN].tokens, view.supply) == (None, 3, 25)
    table.play("stake", 1, rolls=[1, 1])
    assert [side.stake for side in ENGINE.view(table.state, None).clash.sides] == [1, 2]


def test_the_lower_roll_plus_stake_is_out_and_tokens_cannot_save_it():
    table = duel(Table("king", "baron", "captain", tokens=[3, 5, 0]), stakes=[3, 1], rolls=[2, 3])
    assert (table.standing, table.tokens, table.state.supply) == ([ANN, CAT], [2, 0, 0], 28)


def test_the_loser_may_discard_any_one_goblin_to_stay_in_and_the_winner_is_still_paid():
    table = duel(Table("king crazy 1a", "baron", tokens=[2, 2]), stakes=[1, 1], rolls=[2, 3])
    table.play("sacrifice", "1a")
    assert (table.standing, table.hand(ANN), table.tokens) == ([ANN, BEN], "crazy", [1, 3])


def test_the_loser_need_not_stay_in():
    table = Table("king 1a", "baron").act("challenge", BEN, rolls=[2, 3]).play("fall")
    assert table.state.winner == BEN


def test_equal_scores_kill_nobody_pay_the_defender_one_and_still_cost_the_stakes():
    table = duel(Table("king", "baron", tokens=[2, 2]), stakes=[2, 1], rolls=[3, 4])
    assert (table.standing, table.tokens) == ([ANN, BEN], [0, 2])


@pytest.mark.parametrize("ann", ["warrior 5a 5b", "warlock crazy", "king"])
def test_cards_play_no_part(ann):
    table = Table(ann, "baron").act("challenge", BEN, rolls=[4, 4])
    assert (table.state.challenge.loser, table.tokens) == (None, [0, 1])


def test_the_prize_is_taken_from_the_supply_before_the_stakes_return_to_it():
    table = duel(Table("king", "baron 1a", tokens=[15, 14]), stakes=[5, 0], rolls=[3, 3]).play(
        "sacrifice", "1a"
    )
    assert (table.tokens, table.state.supply) == ([11, 14], 5)
