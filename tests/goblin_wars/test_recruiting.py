import pytest

from goblin_wars.rules import ENGINE
from tabletop.dice import RandomDice
from tabletop.engine import IllegalMove, Move
from tests.goblin_wars.table import ANN, BEN, NUMBERS, Table


def test_the_top_card_is_turned_up_beside_earlier_failures_and_any_may_be_chosen():
    table = Table("king", "baron", top="2a 5a", row="4a").play("turn")
    assert table.row == "2a 4a"
    table.play("recruit", "4a", rolls=[5])
    assert (table.hand(ANN), table.row) == ("4a", "2a")


def test_the_row_is_closed_until_a_card_is_turned():
    with pytest.raises(IllegalMove):
        Table("king", "baron", row="4a").play("recruit", "4a", rolls=[6])


@pytest.mark.parametrize(
    ("card", "roll", "joins"),
    [
        ("3a", 4, True),
        ("3a", 3, False),
        ("1S4", 5, True),
        ("1S4", 4, False),
        ("4S2", 5, True),
        ("4S2", 4, False),
    ],
)
def test_the_score_must_beat_the_higher_value_or_the_card_stays_face_up(card, roll, joins):
    table = Table("king", "baron", top=card).play("turn").play("recruit", card, rolls=[roll])
    assert (table.hand(ANN), table.row) == ((card, "") if joins else ("", card))


def test_after_the_roll_tokens_may_pay_the_shortfall_and_return_to_the_supply():
    table = Table("king", "baron", top="4a", tokens=[3, 0]).play("turn").play("recruit", "4a", rolls=[3])
    assert table.keys == ["pay", "let_go"]
    table.play("pay")
    assert (table.hand(ANN), table.tokens, table.state.supply) == ("4a", [1, 0], 29)


def test_letting_it_go_costs_nothing():
    table = Table("king", "baron", top="4a", tokens=[3, 0]).play("turn").play("recruit", "4a", rolls=[3])
    table.play("let_go")
    assert (table.hand(ANN), table.row, table.tokens) == ("", "4a", [3, 0])


@pytest.mark.parametrize("roll", [3, 5])
def test_nobody_is_asked_to_pay_what_they_cannot_or_need_not(roll):
    table = Table("king", "baron", top="4a", tokens=[1, 0]).play("turn").play("recruit", "4a", rolls=[roll])
    assert ("pass" in table.keys, table.tokens) == (True, [1, 0])


def test_a_player_may_turn_a_card_and_choose_none():
    table = Table("king", "baron", top="4a").play("turn").play("skip")
    assert (table.row, table.keys) == ("4a", ["combat:1", "challenge:1", "pass"])


def test_a_recruit_can_fight_at_once():
    table = Table("king", "baron 1a", top="4a").play("turn").play("recruit", "4a", rolls=[6])
    assert table.play("combat", BEN, cards="4a", rolls=[4, 6, 6]).discards == "1a"


def test_the_discards_become_the_stack_only_when_a_card_must_be_turned_and_never_with_the_row():
    table = Table("king", "baron", top="4a", rest="discards").play("turn")
    assert (table.state.stack, len(table.state.discards)) == ([], 35)
    table.act("pass").play("turn")
    assert (len(table.state.stack), table.discards, table.row) == (34, "", "4a 5f")


def test_the_new_stack_is_shuffled():
    state = Table("king", "baron", rest="discards").state
    stack = ENGINE.apply(state, Move("turn"), RandomDice(1))[0].stack
    assert stack != sorted(stack)


def test_with_stack_and_discards_empty_nothing_is_turned_and_the_row_is_open():
    table = Table("king crazy", "baron", rest="row")
    assert "turn" not in table.keys
    assert table.play("recruit", "1a", rolls=[2]).hand(ANN) == "1a crazy"


def test_the_crazy_goblin_joins_as_he_is_turned_up_and_is_that_turns_recruitment():
    table = Table("king", "baron", top="crazy", row="1a").play("turn")
    assert (table.hand(ANN), table.row, table.keys) == ("crazy", "1a", ["combat:1", "challenge:1", "pass"])


def test_only_the_shamans_holder_may_steal_and_only_from_someone_with_goblins():
    table = Table("king shaman", "baron 1a", "captain")
    assert table.keys == ["turn", "steal:1", "skip"]
    assert table.act("pass").keys == ["turn", "skip"]


def test_the_shaman_rolls_for_one_random_card_in_place_of_turning_one():
    table = Table("king shaman", "baron 1a 2a 3a", top="5a").play("steal", BEN, picks=[1], rolls=[3])
    assert (table.hand(ANN), table.hand(BEN)) == ("2a shaman", "1a 3a")
    assert (table.row, table.state.stack[-1], "turn" in table.keys) == ("", NUMBERS["5a"], False)


def test_the_stolen_card_is_shown_and_tokens_may_help():
    table = Table("king shaman", "baron 3a", tokens=[1, 0]).play("steal", BEN, rolls=[3])
    assert ENGINE.view(table.state, None).attempt.card == NUMBERS["3a"]
    assert table.play("pay").hand(ANN) == "3a shaman"


def test_after_a_failure_the_card_goes_back():
    table = Table("king shaman", "baron 3a").play("steal", BEN, rolls=[3])
    assert (table.hand(BEN), table.row) == ("3a", "")


@pytest.mark.parametrize(("roll", "left"), [(3, "crazy"), (4, "")])
def test_stealing_the_crazy_goblin_takes_a_roll(roll, left):
    assert Table("king shaman", "baron crazy").play("steal", BEN, rolls=[roll]).hand(BEN) == left


def test_the_table_remembers_who_showed_the_shaman_until_he_is_lost():
    table = Table("king shaman", "baron 5a")
    assert ENGINE.view(table.state, BEN).shaman_seen_with is None
    table.play("steal", BEN, rolls=[1])
    assert ENGINE.view(table.state, BEN).shaman_seen_with == ANN
    table.play("combat", BEN, cards="shaman", rolls=[6, 6, 1])
    assert ENGINE.view(table.state, BEN).shaman_seen_with is None
