import pytest

from tests.goblin_wars.table import ANN, BEN, CAT, Table, names


def test_only_missile_goblins_shoot_and_the_crazy_goblin_never_does():
    table = Table("king crazy 5a 1S2 1S4", "baron").play("skip")
    assert names(table.choice("missile:1").options) == "1S2 1S4"
    assert "missile:1" not in Table("king crazy 5a", "baron").play("skip").keys


@pytest.mark.parametrize(("card", "roll", "left"), [("1S4", 4, ""), ("1S4", 5, "1a"), ("4S2", 3, "1a")])
def test_a_missile_goblin_shoots_with_its_second_value(card, roll, left):
    assert Table(f"king {card}", "baron 1a").act("missile", BEN, cards=card, rolls=[roll]).hand(BEN) == left


def test_the_defenders_missile_goblins_shoot_back_and_can_kill_only_those_committed():
    table = Table("king 1S2 4S2 5a", "baron 1S4 2S3 crazy").act("missile", BEN, cards="1S2", rolls=[6, 4, 3])
    assert (table.hand(ANN), table.standing) == ("4S2 5a", [ANN, BEN])


def test_the_defender_takes_the_kills_from_any_cards():
    table = Table("king 1S4", "baron 1S2 1a 5a").act("missile", BEN, cards="1S4", rolls=[1, 6])
    assert names(table.choice("lose:0").options) == "1S2 1a 5a"
    assert table.play("lose", 0, cards="1a").hand(BEN) == "1S2 5a"


def test_the_defenders_crazy_goblin_still_goes_first():
    assert Table("king 1S4", "baron crazy 1a").act("missile", BEN, cards="1S4", rolls=[1]).hand(BEN) == "1a"


def test_missiles_kill_a_leader_last_and_tokens_cannot_stop_them():
    table = Table("king 1S4 2S3", "baron 1a", tokens=[0, 5]).act(
        "missile", BEN, cards="1S4 2S3", rolls=[1, 1]
    )
    assert table.state.winner == ANN


def test_tokens_cannot_save_the_attackers_shooters():
    table = Table("king 1S4", "baron 1S2", tokens=[5, 0]).act("missile", BEN, cards="1S4", rolls=[6, 1])
    assert (table.hand(ANN), table.tokens) == ("", [5, 0])


@pytest.mark.parametrize("roll", [1, 6])
def test_missile_combat_earns_no_token(roll):
    assert Table("king 1S4", "baron 1a").act("missile", BEN, cards="1S4", rolls=[roll]).tokens == [0, 0]


def test_no_missile_kills_the_warrior_but_he_does_not_shield_his_goblins():
    table = Table("king 1S4 2S3", "warrior 1a").act("missile", BEN, cards="1S4 2S3", rolls=[1, 1])
    assert (table.hand(BEN), table.standing) == ("", [ANN, BEN])


def test_zap_cannot_kill_the_warrior_but_combat_can():
    assert Table("warlock", "warrior").act("zap", BEN, rolls=[1]).standing == [ANN, BEN]
    assert Table("king 5a", "warrior").act("combat", BEN, cards="5a", rolls=[1, 6]).standing == [ANN]


@pytest.mark.parametrize(("roll", "left"), [(4, ""), (5, "1a")])
def test_zap_is_the_turns_action_with_one_die_of_value_four_and_no_prize(roll, left):
    table = Table("warlock 1S4", "baron 1a", tokens=[0, 2]).act("zap", BEN, rolls=[roll])
    assert (table.hand(BEN), table.tokens, table.state.turn) == (left, [0, 2], BEN)


def test_only_the_warlock_zaps_and_he_may_every_turn():
    table = Table("warlock", "baron 1a").act("zap", BEN, rolls=[1]).play("skip")
    assert "zap:0" not in table.keys
    assert table.play("pass").act("zap", BEN, rolls=[1]).state.winner == ANN


def test_zap_never_fires_in_defense():
    table = Table("king 1S4", "warlock").act("missile", BEN, cards="1S4", rolls=[6])
    assert table.state.fight.defender.shots == ()


def test_missile_goblins_shoot_back_at_the_warlock_himself():
    table = Table("warlock 1a 2a", "baron 1S2", "captain").act("zap", BEN, rolls=[6, 2])
    assert table.standing == [BEN, CAT]


def test_a_warlock_who_zaps_may_cancel_kills_with_tokens():
    table = Table("warlock", "baron 1S2", tokens=[1, 0]).act("zap", BEN, rolls=[6, 2]).play("lose", 1)
    assert (table.standing, table.tokens) == ([ANN, BEN], [0, 0])
