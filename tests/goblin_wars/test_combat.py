"""Dice are given in the order they are rolled: the attacker's then the defender's, each Leader first."""

import pytest

from goblin_wars.rules import ENGINE
from tabletop.engine import IllegalMove
from tests.goblin_wars.table import ANN, BEN, CAT, Table, names


def kills(table):
    return [side.kills for side in table.state.fight.sides]


def test_the_attacker_names_an_opponent_and_commits_at_least_one_card():
    table = Table("king 1a 2a", "baron", "captain").play("skip")
    choice = table.choice("combat:2")
    assert (names(choice.options), choice.least, choice.most) == ("1a 2a king", 1, 3)
    for target, cards in ((BEN, ""), (ANN, "1a"), (BEN, "3a")):
        with pytest.raises(IllegalMove):
            table.play("combat", target, cards=cards)


def test_the_leader_may_go_alone_and_the_defender_fights_with_every_card():
    table = Table("king 1a", "baron 2a 1S2").act("combat", BEN, cards="king", rolls=[6, 6, 6, 6])
    shown = [names(shot.card for shot in side.shots) for side in ENGINE.view(table.state, None).clash.sides]
    assert shown == ["king", "1S2 2a baron"]
    assert (table.hand(ANN), table.hand(BEN)) == ("1a", "1S2 2a")


@pytest.mark.parametrize(
    ("card", "roll", "scored"), [("3a", 2, 1), ("3a", 3, 1), ("3a", 4, 0), ("1S4", 1, 1), ("1S4", 2, 0)]
)
def test_a_roll_at_or_below_the_first_value_is_a_kill(card, roll, scored):
    table = Table(f"king {card}", "baron 1a").act("combat", BEN, cards=card, rolls=[roll, 6, 6])
    assert kills(table) == [scored, 0]


def test_attacker_then_defender_choose_one_loss_for_each_kill_and_they_are_discarded():
    table = Table("king 1a 2a", "baron 3a 4a 5a").act("combat", BEN, cards="1a 2a", rolls=[1, 1, 1, 6, 6, 6])
    assert (table.decider, names(table.choice("lose:0").options)) == (ANN, "1a 2a")
    table.play("lose", 0, cards="2a")
    assert (table.decider, table.choice("lose:0").least, table.tokens) == (BEN, 2, [0, 0])
    table.play("lose", 0, cards="3a 5a")
    assert (table.hand(ANN), table.hand(BEN), table.discards) == ("1a", "4a", "2a 3a 5a")


def test_the_leader_goes_last():
    table = Table("king 4a 5a", "baron 1a 2a").act("combat", BEN, cards="4a 5a", rolls=[1, 1, 6, 6, 6])
    assert (table.hand(BEN), table.standing) == ("", [ANN, BEN])


@pytest.mark.parametrize(
    ("rolls", "tokens"), [([1, 6, 6], [1, 0]), ([6, 1, 6], [0, 1]), ([1, 1, 6], [0, 1]), ([6, 6, 6], [0, 1])]
)
def test_more_kills_takes_a_token_and_equal_kills_even_none_pay_the_defender(rolls, tokens):
    assert Table("king 3a", "baron 3b").act("combat", BEN, cards="3a", rolls=rolls).tokens == tokens


def test_the_prize_goes_by_kills_rolled_not_by_cards_lost():
    table = Table("king 3a", "baron 3b", tokens=[0, 1]).act("combat", BEN, cards="3a", rolls=[1, 6, 6])
    table.play("lose", 1)
    assert (table.discards, table.tokens) == ("", [1, 0])


def test_a_prize_pays_only_what_the_supply_holds():
    table = Table("king 3a", "baron 3b", tokens=[15, 15]).act("combat", BEN, cards="3a", rolls=[6, 6, 6])
    assert table.tokens == [15, 15]


def test_the_prize_comes_after_losses_so_it_saves_nobody_and_the_eliminated_get_none():
    table = Table("king 3a", "baron", "captain").act("combat", BEN, cards="3a", rolls=[1, 1])
    assert (table.standing, table.tokens, table.state.supply) == ([ANN, CAT], [0, 0, 0], 30)


def test_one_token_cancels_one_kill_for_goblins_or_the_leader():
    table = Table("king 4a 5a", "baron 1a", tokens=[0, 3])
    table.act("combat", BEN, cards="king 4a 5a", rolls=[1, 1, 1, 6, 6])
    assert table.keys == ["lose:3", "lose:2", "lose:1", "lose:0"]
    table.play("lose", 2)
    assert (table.hand(BEN), table.standing, table.tokens) == ("", [ANN, BEN], [1, 1])


def test_tokens_help_only_the_player_whose_own_leader_is_in_the_fight():
    home = Table("king 3a", "baron", tokens=[2, 0]).act("combat", BEN, cards="3a", rolls=[6, 1])
    assert (home.discards, home.tokens) == ("3a", [2, 1])
    leading = Table("king 3a", "baron", tokens=[2, 0]).act("combat", BEN, cards="king 3a", rolls=[6, 6, 1])
    assert leading.play("lose", 1).hand(ANN) == "3a"


def test_the_attacker_loses_only_committed_cards_and_surplus_kills_are_lost():
    table = Table("king 1a 2a", "baron 5a 5b").act("combat", BEN, cards="1a", rolls=[6, 1, 1, 1])
    assert (table.hand(ANN), table.standing) == ("2a", [ANN, BEN])


def test_a_committed_leader_can_die_while_goblins_wait_at_home_and_they_are_discarded():
    table = Table("king 1a 2a", "baron 5a", "captain", tokens=[1, 0, 0])
    table.act("combat", BEN, cards="king", rolls=[6, 1, 1])
    assert (table.standing, table.discards, table.tokens, table.state.supply) == (
        [BEN, CAT],
        "1a 2a",
        [0, 1, 0],
        29,
    )


def test_a_player_who_is_out_has_no_turn_and_is_no_target():
    table = Table("king 5a", "baron", "captain").act("combat", BEN, cards="5a", rolls=[1, 6])
    assert (table.decider, table.play("skip").keys) == (CAT, ["combat:0", "challenge:0", "pass"])


def test_doomed_cards_still_roll_so_the_last_two_leaders_can_die_together_in_a_draw():
    table = Table("king", "baron").act("combat", BEN, cards="king", rolls=[1, 1])
    assert (table.standing, table.decider, table.state.winner) == ([], None, None)


def test_the_crazy_goblin_kills_without_a_roll_in_attack_and_in_defense():
    assert kills(Table("king crazy", "baron 1a").act("combat", BEN, cards="crazy", rolls=[6, 6])) == [1, 0]
    assert kills(Table("king 1a", "baron crazy").act("combat", BEN, cards="1a", rolls=[6, 6])) == [0, 1]


def test_the_crazy_goblin_is_the_first_card_lost():
    table = Table("king 4a 5a", "baron crazy 1a 2a").act("combat", BEN, cards="4a 5a", rolls=[1, 1, 6, 6, 6])
    table.play("lose", 0, cards="4a")
    assert (names(table.choice("lose:0").options), table.choice("lose:0").most) == ("1a 2a", 1)
    assert table.play("lose", 0, cards="1a").hand(BEN) == "2a"


@pytest.mark.parametrize(("spent", "left"), [(1, "1a crazy"), (0, "1a")])
def test_tokens_save_the_crazy_goblin_only_by_cancelling_every_kill(spent, left):
    table = Table("king 5a", "baron crazy 1a", tokens=[0, 1]).act("combat", BEN, cards="5a", rolls=[1, 6, 6])
    assert table.play("lose", spent).hand(BEN) == left


def test_a_crazy_goblin_left_at_home_is_safe():
    assert Table("king crazy 1a", "baron").act("combat", BEN, cards="1a", rolls=[6, 1]).hand(ANN) == "crazy"
