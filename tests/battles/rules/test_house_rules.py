"""Help, second chances, and the tactic under which nobody falls early."""

from random import Random

import pytest

from battles.rules import Lineup, Result, bends
from battles.rules.expected_results import expected_results
from battles.rules.tactics import DEFAULT_TACTIC, suggest
from battles.wording.moves import expectation, label
from tabletop.engine import IllegalMove, Move
from tests.battles.rules.table import Table, fight, foe, hero, skill, wave

ANA, BEN, CY = hero("Ana", "5/5/5/9"), hero("Ben", "5/5/5/8"), hero("Cy", "5/5/5/7")


def with_house_rules(heroes, foes=None):
    return Table(Lineup(tuple(heroes), (wave(*foes or [foe()], round=1),), True, True, True))


def help_(table, ally):
    table.play(Move("help", picked=(table[ally].id,)))


def test_help_is_not_part_of_the_original_game():
    assert fight([ANA, BEN], [foe()]).choices("help") == []


def test_help_costs_an_action_and_the_allys_next_attack_keeps_the_higher_of_two_rolls():
    table = with_house_rules([ANA, BEN])
    assert label(table.battle, Move("help", picked=(1,))) == "Help Ben"
    help_(table, "Ben")
    assert table.log == ["Ana helps Ben, whose next attack rolls a die twice and keeps the higher."]
    assert table.view.acting.name == "Ben" and table.view.acting.helped
    assert table.attack("Goblin", 14, 3, 6) == 8
    assert table.log == ["Ben attacks Goblin: 14 + 5 against 6 + 5: 8 damage (Help: 14 rolled again for 3)."]
    table.end_turns(2)
    assert table.attack("Goblin", 3, 6) == 1


def test_help_reaches_one_die_of_an_attack_with_two_actions():
    table = with_house_rules([hero("Ana", "5/5/5/29"), hero("Ben", "5/5/5/15")])
    help_(table, "Ben")
    table.end_turns()
    assert table.attack("Goblin", 2, 12, 7, 9, actions=2) == 10


def test_help_does_not_stack_and_is_not_for_oneself_the_fallen_or_foes():
    table = with_house_rules([ANA, BEN, CY, hero("Di")], [foe(), foe("Imp")])
    table.bend(bends.set_health, "Di", 0)
    help_(table, "Cy")
    assert [choice.options for choice in table.choices("help")] == [(table["Ana"].id,)]
    table.end_turns(2)
    assert table.choices("help") == []


def test_a_helped_die_is_not_rolled_a_third_time_for_a_reroll():
    table = with_house_rules([ANA, hero("Ben", "5/5/5/8", "Lucky Penny")])
    help_(table, "Ben")
    assert table.attack("Goblin", 2, 4, 1) == 3


def test_help_waits_through_a_skill_and_is_lost_by_falling():
    table = with_house_rules([ANA, hero("Ben", "5/5/5/8", "Shield Bash")])
    help_(table, "Ben")
    table.use("Goblin", dice=[11])
    assert table["Ben"].helped
    table.bend(bends.set_health, "Ben", 0)
    assert not table["Ben"].helped


def test_someone_who_must_aim_at_a_foe_cannot_help():
    mimic = foe("Mimic", "5/5/5/1", skill("passive", "draw", duration=1))
    assert with_house_rules([ANA, BEN], [mimic]).choices("help") == []


@pytest.mark.parametrize(("defense", "help_is_better"), [(5, False), (15, True)])
def test_help_beats_a_weak_heros_own_attack_only_against_armour(defense, help_is_better):
    table = with_house_rules([ANA, hero("Ben", "30/5/5/8")], [foe(ratings=f"5/{defense}/5/1")])
    attack, helping = (expected_results(table.battle, table.choices(k)[0]) for k in ("attack", "help"))
    assert expectation(helping[1]) == "about 3 more damage"
    assert (helping[1].value > attack[2].value) == help_is_better


def test_once_each_a_fallen_hero_gets_up_with_half_their_health():
    table = with_house_rules([ANA, BEN])
    with pytest.raises(IllegalMove, match="Only a fallen hero"):
        table.bend(bends.get_up, "Ben")
    table.bend(bends.set_health, "Ben", 0)
    table.bend(bends.get_up, "Ben")
    assert table.log == ["Ben takes a second chance, and gets up with 23 health.", "Ben is bloodied."]
    assert table.end_turns(2) == ["Ana", "Ben"]
    table.bend(bends.set_health, "Ben", 0)
    with pytest.raises(IllegalMove, match="already got up once"):
        table.bend(bends.get_up, "Ben")


def test_the_last_to_fall_may_get_up_too_but_not_once_time_is_called():
    table = with_house_rules([ANA])
    table.bend(bends.set_health, "Ana", 0)
    lost = table.battle
    table.bend(bends.get_up, "Ana")
    assert (lost.result, table.battle.result) == (Result.LOST, None)
    with pytest.raises(IllegalMove, match="is over"):
        bends.get_up(bends.declare(lost, Result.TIME)[0], 0)


def test_by_default_a_foe_attacks_whoever_would_have_most_health_left():
    heroes = [hero("Ana", health=50), hero("Ben", "5/12/5/5", health=45), hero("Cy", health=20)]
    table = fight(heroes, [foe(ratings="20/0/0/9")])
    assert label(table.battle, suggest(table.battle, DEFAULT_TACTIC, Random(1))) == "Attack Ben"
