from tests.goblin_wars.table import ANN, BEN, CAT, NUMBERS, Table


def offers(*cards):
    return [*(f"regenerate:{NUMBERS[card]}" for card in cards), "leave"]


def bloodbath(**options):
    """The Warlock stays at home. He loses two Goblins and Ben loses one."""
    table = Table("warlock crazy 1a", "baron 4a 5a", **options)
    return table.act("combat", BEN, cards="crazy 1a", rolls=[6, 1, 1, 6]).play("lose", 0, cards="4a")


def test_the_warlock_brings_back_any_one_of_his_own_losses_free_after_the_prize():
    table = bloodbath()
    assert (table.decider, table.keys, table.tokens) == (ANN, offers("crazy", "1a"), [0, 1])
    table.play("regenerate", "crazy")
    assert (table.hand(ANN), table.discards, table.tokens, table.decider) == ("crazy", "1a 4a", [0, 1], BEN)


def test_regeneration_is_optional():
    table = bloodbath().play("leave")
    assert (table.hand(ANN), table.decider) == ("", BEN)


def test_goblins_lost_in_an_earlier_fight_stay_lost():
    table = bloodbath().play("regenerate", "crazy").act("combat", ANN, cards="5a", rolls=[1, 6])
    assert (table.decider, table.keys) == (ANN, offers("crazy"))


def test_it_works_in_defense_against_missiles():
    table = Table("king 1S4", "warlock 2a").act("missile", BEN, cards="1S4", rolls=[1])
    assert table.play("regenerate", "2a").hand(BEN) == "2a"


def test_a_dead_warlock_brings_nobody_back():
    table = Table("king 4a 5a", "warlock 2a", "captain").act("combat", BEN, cards="4a 5a", rolls=[1, 1, 6, 6])
    assert (table.decider, table.discards) == (CAT, "2a")


def test_never_after_a_challenge():
    table = Table("warlock 2a", "baron").act("challenge", BEN, rolls=[1, 6]).play("sacrifice", "2a")
    assert (table.decider, table.discards) == (BEN, "2a")


def test_the_table_option_allows_it_once_a_game():
    table = bloodbath(regenerate_once=True).play("regenerate", "crazy")
    table.act("combat", ANN, cards="5a", rolls=[1, 6])
    assert (table.hand(ANN), table.keys) == ("", ["turn", "skip"])
