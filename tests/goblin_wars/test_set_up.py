import pytest

from goblin_wars.content import starter_deck
from goblin_wars.rules import ENGINE
from goblin_wars.rules.cards import Kind
from goblin_wars.rules.deal import start
from goblin_wars.rules.state import Options
from tabletop.dice import GivenDice, RandomDice
from tabletop.engine import IllegalMove
from tests.goblin_wars.table import ANN, BEN, CAT, DECK, NUMBERS, Table, names


@pytest.mark.parametrize("seats", range(2, 7))
def test_each_player_gets_a_leader_three_goblins_and_two_tokens(seats):
    state, _ = start(DECK, seats, Options(), RandomDice(seats))
    assert [(len(player.hand), player.tokens) for player in state.players] == [(3, 2)] * seats
    assert len({player.leader for player in state.players if DECK[player.leader].is_leader}) == seats
    assert (len(state.stack), state.row, state.discards) == (36 - 3 * seats, [], [])
    assert state.supply == 30 - 2 * seats


@pytest.mark.parametrize("seats", [1, 7])
def test_two_to_six_play(seats):
    with pytest.raises(IllegalMove, match=f"seats 2 to 6 players, not {seats}"):
        start(DECK, seats, Options(), RandomDice(1))


def test_leaders_and_goblins_are_dealt_at_random():
    firsts = [start(DECK, 2, Options(), RandomDice(seed))[0].players[0] for seed in range(120)]
    assert len({player.leader for player in firsts}) == 6
    assert len({card for player in firsts for card in player.hand}) == 36


def test_the_starter_deck_has_six_leaders_and_thirty_six_goblins_with_one_of_each_special():
    deck = starter_deck()
    assert (len(deck), sum(card.is_leader for card in deck)) == (42, 6)
    assert sum(card.missile is not None for card in deck) == 4
    specials = [card.kind for card in deck if card.kind not in (Kind.LEADER, Kind.GOBLIN)]
    assert sorted(specials) == ["crazy", "shaman", "warlock", "warrior"]
    assert {card.value for card in deck} == {1, 2, 3, 4, 5}


def test_the_highest_roll_starts():
    state, _ = start(DECK, 3, Options(), GivenDice([2, 6, 5]))
    assert ENGINE.decider(state) == BEN


def test_only_the_tied_highest_roll_again():
    dice = GivenDice([5, 1, 5, 3, 3, 1, 2])
    state, _ = start(DECK, 3, Options(), dice)
    assert (ENGINE.decider(state), dice.left) == (CAT, [])


def test_the_die_has_six_sides():
    with pytest.raises(ValueError, match="A d6"):
        start(DECK, 2, Options(), GivenDice([7, 1]))


def test_play_passes_round_the_table_and_both_parts_of_a_turn_may_be_skipped():
    table = Table("king", "baron", "captain")
    assert [table.act("pass").decider for _ in range(4)] == [BEN, CAT, ANN, BEN]


def test_a_turn_is_one_recruitment_and_then_one_action():
    table = Table("king 1S2", "baron", top="1a")
    assert table.keys == ["turn", "skip"]
    table.play("turn").play("recruit", "1a", rolls=[6])
    assert table.keys == ["combat:1", "missile:1", "challenge:1", "pass"]
    table.play("missile", BEN, cards="1S2", rolls=[6])
    assert (table.decider, table.keys) == (BEN, ["turn", "skip"])


def test_the_last_player_with_a_leader_wins():
    table = Table("king 5a", "baron").act("combat", BEN, cards="5a", rolls=[1, 6])
    assert (table.state.winner, table.decider, table.keys) == (ANN, None, [])


def test_hands_are_secret_and_the_rest_is_public():
    table = Table("king 1a 2a", "baron 3a", tokens=[1, 4], row="5a", top="4a", rest="discards")
    view = ENGINE.view(table.state, BEN)
    assert (names(view.hand), names(view.row), len(view.discards)) == ("3a", "5a", 31)
    ann = view.players[ANN]
    assert (ann.leader, ann.goblins, ann.tokens) == (NUMBERS["king"], 2, 1)
    assert ENGINE.view(table.state, None).hand == ()


def test_there_is_no_hand_limit():
    army = " ".join(card.name for card in DECK[6:-1])
    table = Table(f"king {army}", "baron").play("turn").play("recruit", "5f", rolls=[6])
    assert len(table.state.players[ANN].hand) == 36
