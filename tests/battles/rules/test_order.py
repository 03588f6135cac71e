import msgspec
import pytest

from battles.rules import Group, Lineup, Result, Wave, bends, start
from tabletop.engine import IllegalMove
from tests.battles.rules.table import Table, fight, foe, hero, wave


def test_four_heroes_and_ten_foes_make_one_order_by_speed():
    heroes = [hero(f"H{speed}", f"5/5/5/{speed}") for speed in (2, 14, 7, 9)]
    foes = [foe(f"F{speed}", f"5/5/5/{speed}") for speed in (1, 13, 3, 12, 4, 11, 5, 10, 6, 8)]
    table = fight(heroes, foes)
    assert [int(name[1:]) for name in table.end_turns(14)] == list(range(14, 0, -1))
    assert (table.acting, table.battle.round) == ("H14", 2)


def test_at_equal_speed_heroes_go_first_and_the_order_never_changes_by_itself():
    table = fight([hero("Zed"), hero("Ana")], [foe("Y", "5/5/5/5"), foe("B", "5/5/5/5")])
    assert table.end_turns(12) == ["Zed", "Ana", "Y", "B"] * 3


def test_the_unconscious_are_passed_over():
    table = fight([hero("Ana")], [foe("A", health=3), foe("B")])
    table.attack("A", 20, 1)
    assert (table["A"].health, table.log[-1]) == (0, "A is down.")
    assert table.view.up_next.name == "Ana"
    assert table.end_turns(3) == ["B", "Ana", "B"]


def test_the_party_wins_when_every_foe_is_down():
    table = fight([hero("Ana")], [foe(health=1)])
    table.attack("Goblin", 1, 20)
    assert (table.battle.result, table.view.acting) == (Result.WON, None)
    with pytest.raises(IllegalMove, match="over"):
        table.end_turns()


def test_the_party_loses_when_every_hero_is_down():
    table = fight([hero("Ana")], [foe("Goblin", "60/0/0/9")])
    table.attack("Ana", 1, 20 - 3)
    table.end_turns()
    table.attack("Ana", 1, 20)
    assert (table.battle.result, table.log[-1]) == (Result.LOST, "Every hero is down. The party has lost.")


def test_health_is_twice_the_level_unless_a_foes_card_sets_it():
    table = fight([hero("Ana", "7/6/6/6")], [foe("A", "5/5/5/1", health=None), foe("B", health=9)])
    assert [fighter.health for fighter in table.battle.fighters] == [50, 32, 9]


@pytest.mark.parametrize(
    ("heroes", "count", "reason"),
    [(0, 1, "one hero"), (1, 0, "one foe"), (61, 1, "60 heroes"), (1, 201, "200 foes")],
)
def test_a_battle_needs_both_sides_within_limits(heroes, count, reason):
    with pytest.raises(IllegalMove, match=reason):
        start(Lineup((hero("Ana"),) * heroes, (Wave((Group(foe(), count),)),)))


def test_a_wave_enters_as_its_round_begins_with_its_story():
    table = fight([hero("Ana")], [foe()], wave(foe("Wasp", "5/5/5/9"), round=2, story="A buzzing."))
    assert table.end_turns(2) == ["Ana", "Goblin"]
    assert table.log[-2:] == ["Round 2.", "Wasp enters the battle."]
    assert table.events[-1].story == "A buzzing."
    assert table.end_turns(3) == ["Wasp", "Ana", "Goblin"]


def test_a_called_wave_waits_for_the_facilitator_and_enters_once():
    table = fight([hero("Ana")], [foe()], wave(foe("Troll")))
    assert "Troll" not in table.end_turns(10)
    table.bend(bends.call_wave, 1)
    assert table.log == ["The facilitator calls in a wave.", "Troll enters the battle."]
    with pytest.raises(IllegalMove, match="already"):
        table.bend(bends.call_wave, 1)


@pytest.mark.parametrize("due", [None, 9])
def test_the_next_wave_enters_at_once_when_the_field_is_clear(due):
    table = fight([hero("Ana")], [foe(health=1)], wave(foe("Troll"), round=due), wave(foe("Queen")))
    table.attack("Goblin", 10, 10)
    assert (table.battle.result, table.order) == (None, ["Ana", "Goblin", "Troll"])


def test_a_cancelled_wave_never_enters():
    table = fight([hero("Ana")], [foe(health=1)], wave(foe("Troll"), round=2))
    table.bend(bends.cancel_wave, 1)
    table.end_turns(2)
    table.attack("Goblin", 10, 10)
    assert table.battle.result is Result.WON


def test_a_battle_whose_waves_all_wait_opens_with_the_first():
    table = Table(Lineup((hero("Ana"),), (wave(foe("Wasp", "5/5/5/9")), wave(foe("Troll")))))
    assert (table.order, table.acting) == (["Wasp", "Ana"], "Wasp")


def test_nothing_shown_hints_at_a_wave_to_come():
    alone = fight([hero("Ana")], [foe()])
    followed = fight([hero("Ana")], [foe()], wave(foe(), foe("Troll"), story="Secret"))
    assert msgspec.json.encode([followed.view, followed.events]) == msgspec.json.encode(
        [alone.view, alone.events]
    )


def test_fighters_who_share_a_name_are_numbered():
    table = fight([hero("Ana"), hero("Ana")], [foe(), foe("Goblin 2")], wave(foe(), foe()))
    table.bend(bends.call_wave, 1)
    assert table.order == ["Ana 1", "Ana 2", "Goblin", "Goblin 2", "Goblin 3", "Goblin 4"]
