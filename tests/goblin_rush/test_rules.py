import msgspec
import pytest

from goblin_rush.rules import ENGINE, turns
from goblin_rush.rules.cards import Card, Effect, Role
from goblin_rush.rules.state import Ending, Outcome
from tabletop.dice import GivenDice, RandomDice
from tabletop.engine import IllegalMove
from tests.goblin_rush.positions import (
    CARDS,
    INDEX,
    ME,
    RIVAL,
    kinds_offered,
    move,
    names,
    offered,
    play,
    position,
)

FIRST = INDEX["First Goblin"]
TWENTY = "Brute, Brute, Drummer"


def deal(seed):
    return turns.start(CARDS, RandomDice(seed))[0]


class TestSetUp:
    def test_the_first_goblin_is_never_left_in_the_deck(self):
        assert all(FIRST not in deal(seed).deck for seed in range(50))

    def test_the_other_cards_are_shuffled(self):
        assert deal(1).deck != deal(2).deck

    def test_the_top_seven_and_the_first_goblin_make_two_hands_of_four(self):
        state, _ = turns.start(CARDS, GivenDice())
        unshuffled = [index for index, card in enumerate(CARDS) for _ in range(card.copies) if index != FIRST]
        assert [len(side.hand) for side in state.sides] == [4, 4]
        assert sorted(state.sides[0].hand + state.sides[1].hand) == sorted([FIRST, *unshuffled[-7:]])
        assert state.deck == unshuffled[:-7]

    def test_whoever_holds_the_first_goblin_starts_and_either_may(self):
        states = [deal(seed) for seed in range(20)]
        assert all(FIRST in state.sides[ENGINE.decider(state)].hand for state in states)
        assert {state.seat for state in states} == {0, 1}

    def test_placing_the_first_goblin_is_the_whole_first_turn(self):
        state = deal(1)
        assert [choice.move() for choice in ENGINE.choices(state)] == [move("place", FIRST)]
        after = play(state, "place", FIRST)
        assert (after.seat, after.total(state.seat)) == (1 - state.seat, 3)

    def test_afterwards_the_first_goblin_is_an_ordinary_infantry(self):
        assert offered(position("Thief", rival_field="First Goblin"), "fight", "Thief", RIVAL, FIRST)
        assert kinds_offered(position("First Goblin", rival_field="Runt")) == {"place", "use", "fight"}

    def test_hands_and_the_deck_are_secret_and_the_rest_is_public(self):
        state = position("Spy", "Runt", "King", "Brute, Cook", "Thief", deck="Piper", discards="Bully")
        mine, watcher = ENGINE.view(state, ME), ENGINE.view(state, None)
        assert [names(side.known) for side in mine.sides] == ["Spy", ""]
        assert [side.known for side in watcher.sides] == [(), ()]
        assert [(side.hand_size, names(side.field)) for side in watcher.sides] == [(1, "Runt"), (2, "Thief")]
        assert (watcher.deck_size, names(watcher.discards)) == (1, "Bully")

    def test_an_unplayable_deck_is_not_dealt(self):
        with pytest.raises(IllegalMove, match="exactly one First Goblin"):
            turns.start([card for card in CARDS if card.role is not Role.FIRST], GivenDice())


class TestATurn:
    def test_there_are_four_actions(self):
        state = position("Spy", rival_field="Runt", deck="Cook")
        assert kinds_offered(state) == {"draw", "place", "use", "fight"}

    @pytest.mark.parametrize(
        "action", [("draw",), ("place", "Spy"), ("use", "Spy"), ("fight", "Spy", RIVAL, "Runt")]
    )
    def test_any_one_of_them_is_the_whole_turn(self, action):
        assert play(position("Spy", rival_field="Runt", deck="Cook"), *action).seat == RIVAL

    def test_drawing_takes_the_top_card(self):
        after = play(position(deck="Cook, Spy"), "draw")
        assert (names(after.sides[ME].hand), names(after.deck)) == ("Cook", "Spy")

    def test_hands_do_not_refill(self):
        assert play(position("Spy", deck="Cook"), "place", "Spy").sides[ME].hand == []

    def test_a_hand_and_the_battlefield_have_no_limit(self):
        state = position("Runt, " * 30, "Runt, " * 15, rival_leader="Warlock", deck="Cook")
        assert len(play(state, "draw").sides[ME].hand) == 31
        assert len(play(state, "place", "Runt").sides[ME].field) == 16

    def test_the_discards_are_shuffled_only_when_a_draw_finds_the_deck_empty(self):
        class Reversing(GivenDice):
            def shuffle(self, items):
                items.reverse()

        emptied = play(position(deck="Cook", discards="Spy, Runt"), "draw")
        assert (emptied.deck, names(emptied.discards)) == ([], "Spy, Runt")
        after, _ = ENGINE.apply(emptied, move("draw"), Reversing())
        assert (names(after.sides[RIVAL].hand), names(after.deck), after.discards) == ("Spy", "Runt", [])

    def test_a_reshuffle_may_come_in_the_middle_of_an_effect(self):
        after = play(position("Runt", deck="Cook", discards="Spy, Spy, Spy"), "use", "Runt")
        assert (names(after.sides[ME].hand), names(after.deck)) == ("Cook, Spy, Spy", "Spy")

    def test_with_no_deck_and_no_discards_drawing_is_not_offered(self):
        assert kinds_offered(position("Spy")) == {"place", "use"}

    def test_with_no_deck_and_no_discards_an_effect_draws_what_it_can(self):
        assert names(play(position("Runt", deck="Cook"), "use", "Runt").sides[ME].hand) == "Cook"
        assert play(position("Runt"), "use", "Runt").sides[ME].hand == []

    def test_a_player_passes_only_when_no_action_is_legal(self):
        assert kinds_offered(position()) == {"pass"}
        assert kinds_offered(position("King")) == {"place"}
        assert kinds_offered(position(discards="Spy")) == {"draw"}


class TestGoblins:
    def test_infantry_add_their_power_to_whoever_controls_them(self):
        state = position("Cook", "Brute, Runt", rival_field="Spy")
        assert (state.total(ME), state.total(RIVAL)) == (9, 3)
        lured = play(state, "use", "Cook", RIVAL, "Spy")
        assert (lured.total(ME), lured.total(RIVAL)) == (12, 0)

    def test_a_leader_has_no_power_and_its_effect_lasts_until_it_leaves(self):
        placed = play(position("King", rival_hand="Jester"), "place", "King")
        assert (placed.total(ME), placed.target(ME)) == (0, 17)
        assert play(placed, "use", "Jester", ME, "King").target(ME) == 21

    def test_a_second_leader_discards_the_first(self):
        after = play(position("King", leader="General"), "place", "King")
        assert (after.sides[ME].leader, names(after.discards)) == (INDEX["King"], "General")

    def test_placing_fighting_and_forced_discards_set_off_no_effect(self):
        state = position("Runt, Bully", rival_hand="Runt", rival_field="Runt", deck="Cook, Cook, Cook")
        for action in [("place", "Runt"), ("fight", "Runt", RIVAL, "Runt"), ("use", "Bully")]:
            assert len(play(state, *action).deck) == 3

    def test_a_leader_cannot_be_discarded_for_an_effect(self):
        with pytest.raises(IllegalMove):
            play(position("King"), "use", "King")

    def test_an_effect_does_as_much_as_it_can(self):
        assert names(play(position("Brute", rival_hand="Spy"), "use", "Brute").sides[ME].hand) == "Spy"

    @pytest.mark.parametrize("name", [card.name for card in CARDS if not card.is_leader])
    def test_an_effect_with_nothing_to_work_on_only_discards_its_card(self, name):
        after = play(position(name), "use", name)
        assert (after.sides, names(after.discards)) == (position().sides, name)

    def test_a_card_reaches_the_discards_after_its_effect_so_cannot_bring_itself_back(self):
        assert not offered(position("Digger", discards="Spy"), "use", "Digger", "Digger")
        after = play(position("Runt", discards="Spy"), "use", "Runt")
        assert (names(after.sides[ME].hand), names(after.discards)) == ("Spy", "Runt")

    def test_both_players_share_one_discard_pile(self):
        discarded = play(position("Bomber", rival_hand="Digger"), "use", "Bomber")
        assert names(play(discarded, "use", "Digger", "Bomber").sides[RIVAL].hand) == "Bomber"

    def test_card_text_beats_the_rules_and_a_ban_beats_a_permission(self):
        fight = ("fight", "Runt", RIVAL, "Brute")
        assert offered(position("Runt", leader="Captain", rival_field="Brute"), *fight)
        assert not offered(
            position("Runt", "", "Captain", rival_field="Brute", rival_leader="Warrior"), *fight
        )

    def test_power_never_falls_below_zero(self):
        state = position(field="Runt, Brute")
        state.cards += (Card("Hag", Role.LEADER, Effect.WEAKEN, amount=5),)
        state.sides[RIVAL].leader = len(CARDS)
        assert (state.powers(ME), state.power(ME, INDEX["Runt"])) == ([0, 2], 0)


class TestFighting:
    def test_a_fighter_destroys_itself_and_one_infantry_and_spare_power_is_lost(self):
        after = play(position("Brute", rival_field="Runt, Runt"), "fight", "Brute", RIVAL, "Runt")
        assert (after.sides[ME].hand, after.sides[ME].field) == ([], [])
        assert (names(after.sides[RIVAL].field), names(after.discards)) == ("Runt", "Runt, Brute")

    @pytest.mark.parametrize(("target", "allowed"), [("Spy", True), ("Piper", True), ("Bully", False)])
    def test_the_target_has_equal_or_lower_power(self, target, allowed):
        assert offered(position("Cook", rival_field=target), "fight", "Cook", RIVAL, target) is allowed

    def test_leaders_neither_fight_nor_are_fought(self):
        assert "fight" not in kinds_offered(position("King", rival_field="Runt"))
        assert "fight" not in kinds_offered(position("Brute", rival_leader="King"))

    def test_the_target_may_be_your_own(self):
        assert play(position("Cook", "Spy"), "fight", "Cook", ME, "Spy").sides[ME].field == []

    def test_the_fighter_uses_its_printed_power_and_the_target_its_current_power(self):
        fight = ("fight", "Cook", RIVAL)
        assert not offered(position("Cook", leader="General", rival_field="Bully"), *fight, "Bully")
        assert offered(position("Cook", rival_field="Piper", rival_leader="Warlock"), *fight, "Piper")
        assert not offered(position("Cook", rival_field="Piper", rival_leader="General"), *fight, "Piper")
        assert offered(position("Cook", leader="Warlock", rival_field="Bully"), *fight, "Bully")


class TestWinning:
    @pytest.mark.parametrize(("card", "winner"), [("Drummer", None), ("Brute", ME)])
    def test_twenty_one_wins_and_twenty_does_not(self, card, winner):
        assert turns.winner(play(position(card, "Brute, Brute"), "place", card)) == winner

    def test_more_than_twenty_one_wins_and_the_game_ends_at_that_instant(self):
        after = play(position("Bully", TWENTY, rival_hand="Bomber"), "place", "Bully")
        assert after.outcome == Outcome(ME, Ending.TARGET)
        assert (ENGINE.decider(after), ENGINE.choices(after)) == (None, [])

    def test_a_win_in_the_middle_of_an_effect_drops_the_rest(self):
        after = play(position("Drummer", TWENTY, deck="Runt, Spy"), "use", "Drummer")
        assert (turns.winner(after), names(after.deck), names(after.discards)) == (ME, "Spy", "Drummer")

    def test_a_win_on_the_rivals_turn_drops_the_rest_too(self):
        state = position("Jester", leader="Warden", rival_field="Brute, Brute, Brute", deck="Spy")
        after = play(state, "use", "Jester", ME, "Warden")
        assert (turns.winner(after), after.sides[ME].hand) == (RIVAL, [])

    def test_swapping_two_cards_is_one_change(self):
        # Either side would have 21 or more if it took its new card before giving up its old one.
        state = position("Trader", "Brute, Brute, Bully", rival_field=TWENTY)
        after = play(state, "use", "Trader", "Bully", "Drummer")
        assert (after.outcome, after.total(ME), after.total(RIVAL)) == (None, 20, 19)

    def test_one_leader_for_another_is_one_change(self):
        state = position("Warlock", leader="Warden", rival_field="Brute, Brute, Brute")
        assert play(state, "place", "Warlock").outcome is None

    @pytest.mark.parametrize("seat", [ME, RIVAL])
    def test_if_both_get_there_at_once_the_player_whose_turn_it_is_wins(self, seat):
        state = position("King", TWENTY, "Warden", rival_field="Brute, Brute, Brute")
        if seat == RIVAL:
            state = msgspec.structs.replace(state, sides=state.sides[::-1], seat=RIVAL)
        after = play(state, "place", "King")
        assert after.shortfall(ME) <= 0 and after.shortfall(RIVAL) <= 0
        assert turns.winner(after) == seat


@pytest.mark.parametrize(("rival_field", "winner"), [("Runt", ME), ("Spy", None), ("Cook", RIVAL)])
class TestHouseRules:
    def test_after_200_turns_the_higher_total_wins(self, rival_field, winner):
        state = play(position(field="Spy", rival_field=rival_field, deck="Runt, Runt", turns=198), "draw")
        assert state.outcome is None
        assert play(state, "draw").outcome == Outcome(winner, Ending.TURN_LIMIT)

    def test_after_two_passes_in_a_row_the_higher_total_wins(self, rival_field, winner):
        state = play(position(field="Spy", rival_field=rival_field), "pass")
        assert state.outcome is None
        assert play(state, "pass").outcome == Outcome(winner, Ending.PASSES)

    def test_when_time_is_called_the_higher_total_wins(self, rival_field, winner):
        state, _ = turns.call_time(position(field="Spy", rival_field=rival_field))
        assert state.outcome == Outcome(winner, Ending.TIME)


def test_passes_with_a_move_between_them_do_not_end_the_game():
    state = play(play(position(rival_hand="Spy"), "pass"), "place", "Spy")
    assert play(state, "pass").outcome is None


@pytest.mark.parametrize("seat", [ME, RIVAL])
def test_either_player_may_resign_at_any_time_but_only_once(seat):
    state, _ = turns.resign(position(), seat, GivenDice())
    assert state.outcome == Outcome(1 - seat, Ending.RESIGNED)
    with pytest.raises(IllegalMove, match="already over"):
        turns.resign(state, 1 - seat, GivenDice())
