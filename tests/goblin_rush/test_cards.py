"""Each card of the starter deck does what its text says."""

from goblin_rush.rules import ENGINE
from goblin_rush.rules.cards import Effect
from tabletop.emblems import EMBLEMS
from tests.goblin_rush.positions import CARDS, INDEX, ME, RIVAL, names, offered, play, position

DECK = "Cook, Piper, Bully, Archer"


def hands(state):
    return [names(side.hand) for side in state.sides]


def fields(state):
    return [names(side.field) for side in state.sides]


def seen_by(state, seat):
    return names(ENGINE.view(state, seat).sides[1 - seat].known)


def test_the_deck_uses_every_effect_and_each_card_has_its_own_emblem():
    assert {card.effect for card in CARDS} == set(Effect)
    assert len({card.emblem for card in CARDS} & set(EMBLEMS)) == len(CARDS) == 23


def test_texts_are_written_from_the_effect_and_its_amount():
    assert CARDS[INDEX["Thief"]].text == "Steal a card at random from your rival."
    assert CARDS[INDEX["Brute"]].text == "Steal 2 cards at random from your rival."
    assert CARDS[INDEX["King"]].text == "You need 4 less power to win."


def test_first_goblin_draws_two():
    assert hands(play(position("First Goblin", deck=DECK), "use", "First Goblin")) == ["Cook, Piper", ""]


def test_runt_draws_three_unseen():
    after = play(position("Runt", deck=DECK), "use", "Runt")
    assert (hands(after), seen_by(after, RIVAL)) == (["Cook, Piper, Bully", ""], "")


def test_thief_steals_one_at_random_and_its_victim_knows_which():
    after = play(position("Thief", rival_hand="Spy, King, Cook"), "use", "Thief", picks=[1])
    assert (hands(after), seen_by(after, RIVAL), seen_by(after, ME)) == (["King", "Spy, Cook"], "King", "")


def test_brute_steals_two():
    after = play(position("Brute", rival_hand="Spy, King, Cook"), "use", "Brute", picks=[2, 0])
    assert hands(after) == ["Cook, Spy", "King"]


def test_spy_sees_the_rivals_hand_and_draws_two():
    after = play(position("Spy", rival_hand="Brute, King", deck=DECK), "use", "Spy")
    assert (seen_by(after, ME), hands(after)[ME]) == ("Brute, King", "Cook, Piper")
    assert ENGINE.view(after, None).sides[RIVAL].known == ()


def test_what_the_spy_saw_is_remembered_until_played_but_later_draws_stay_secret():
    spied = play(position("Spy", rival_hand="Brute, King", deck=DECK), "use", "Spy")
    assert seen_by(play(spied, "draw"), ME) == "Brute, King"
    assert seen_by(play(spied, "place", "King"), ME) == "Brute"


def test_juggler_trades_hands():
    after = play(position("Juggler, Runt", rival_hand="Brute, King"), "use", "Juggler")
    assert (hands(after), seen_by(after, ME), seen_by(after, RIVAL)) == (
        ["Brute, King", "Runt"],
        "Runt",
        "Brute, King",
    )


def test_bomber_clears_all_infantry_and_no_leader():
    after = play(position("Bomber", "Spy", "King", rival_field="Brute, Cook"), "use", "Bomber")
    assert (fields(after), after.sides[ME].leader) == (["", ""], INDEX["King"])
    assert names(after.discards) == "Spy, Brute, Cook, Bomber"


def test_digger_takes_any_discard():
    after = play(position("Digger", discards="King, Spy"), "use", "Digger", "King")
    assert (hands(after)[ME], names(after.discards)) == ("King", "Spy, Digger")


def test_cook_lures_an_infantry_of_current_power_three_or_less():
    state = position("Cook", rival_field="Spy, Piper")
    assert fields(play(state, "use", "Cook", RIVAL, "Spy")) == ["Spy", "Piper"]
    assert not offered(state, "use", "Cook", RIVAL, "Piper")
    assert offered(position("Cook", leader="Warlock", rival_field="Piper"), "use", "Cook", RIVAL, "Piper")


def test_trader_swaps_one_infantry_from_each_side():
    state = position("Trader", "Runt, Spy", rival_field="Cook, Brute")
    assert fields(play(state, "use", "Trader", "Runt", "Brute")) == ["Brute, Spy", "Cook, Runt"]


def test_jester_discards_a_leader_and_draws():
    after = play(position("Jester", rival_leader="King", deck=DECK), "use", "Jester", RIVAL, "King")
    assert (after.sides[RIVAL].leader, hands(after)[ME], names(after.discards)) == (
        None,
        "Cook",
        "King, Jester",
    )


def test_piper_sends_an_infantry_from_either_side_back_to_its_players_hand():
    state = position("Piper", "Bomber", rival_field="Brute")
    theirs, mine = play(state, "use", "Piper", RIVAL, "Brute"), play(state, "use", "Piper", ME, "Bomber")
    assert (fields(theirs), hands(theirs)) == (["Bomber", ""], ["", "Brute"])
    assert (fields(mine), hands(mine)) == (["", "Brute"], ["Bomber", ""])


def test_archer_destroys_every_rival_infantry_of_current_power_four_or_less():
    assert fields(play(position("Archer", "Spy", rival_field="Runt, Bully, Cook"), "use", "Archer")) == [
        "Spy",
        "Bully",
    ]
    drilled = position("Archer", rival_field="Runt, Cook", rival_leader="General")
    assert fields(play(drilled, "use", "Archer")) == ["", "Cook"]


def test_spear_thrower_destroys_one_infantry_of_any_power():
    state = position("Spear-thrower", rival_field="Brute, Brute")
    assert fields(play(state, "use", "Spear-thrower", RIVAL, "Brute")) == ["", "Brute"]


def test_bully_makes_the_rival_discard_two_at_random():
    after = play(position("Bully", rival_hand="Spy, King, Cook"), "use", "Bully", picks=[1, 1])
    assert (hands(after), names(after.discards)) == (["", "Spy"], "King, Cook, Bully")


def test_drummer_turns_up_two_cards_placing_infantry_and_keeping_leaders():
    after = play(position("Drummer", deck="King, Brute, Spy"), "use", "Drummer")
    assert (fields(after), hands(after), names(after.deck)) == (["Brute", ""], ["King", ""], "Spy")


def test_king_wins_at_seventeen():
    after = play(position("King", "Brute, Bully, Bully"), "place", "King")
    assert (after.outcome.winner, after.target(ME), after.target(RIVAL)) == (ME, 17, 21)


def test_warden_makes_the_rival_need_twenty_five_and_cancels_the_king():
    state = position("Brute", "Brute, Brute", rival_leader="Warden")
    assert (state.target(ME), state.target(RIVAL), play(state, "place", "Brute").outcome) == (25, 21, None)
    assert position(leader="King", rival_leader="Warden").target(ME) == 21


def test_general_adds_one_to_each_of_his_infantry():
    state = position(field="Runt, Brute", leader="General", rival_field="Runt")
    assert (state.powers(ME), state.powers(RIVAL)) == ([3, 8], [2])


def test_warlock_takes_one_from_each_rival_infantry():
    state = position(field="Runt", leader="Warlock", rival_field="Runt, Brute")
    assert (state.powers(ME), state.powers(RIVAL)) == ([2], [1, 6])


def test_matriarch_adds_a_card_to_her_players_draw_action_only():
    state = position("Runt", leader="Matriarch", deck=DECK)
    assert hands(play(play(state, "draw"), "draw")) == ["Runt, Cook, Piper", "Bully"]
    assert len(play(state, "use", "Runt").sides[ME].hand) == 3


def test_captain_lets_any_infantry_fight_any_other_and_draws():
    after = play(
        position("Runt", "", "Captain", rival_field="Brute", deck=DECK), "fight", "Runt", RIVAL, "Brute"
    )
    assert (fields(after), hands(after)) == (["", ""], ["Cook", ""])


def test_warrior_stops_fights_and_destruction_but_not_trickery():
    hand = "Brute, Spear-thrower, Archer, Bomber, Piper, Cook"
    state = position(hand, "Runt", rival_field="Spy", rival_leader="Warrior")
    assert not offered(state, "fight", "Brute", RIVAL, "Spy")
    assert not offered(state, "use", "Spear-thrower", RIVAL, "Spy")
    assert fields(play(state, "use", "Archer")) == ["Runt", "Spy"]
    assert fields(play(state, "use", "Bomber")) == ["", "Spy"]
    assert offered(state, "use", "Piper", RIVAL, "Spy") and offered(state, "use", "Cook", RIVAL, "Spy")
