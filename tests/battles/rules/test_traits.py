"""Passive skills and bloodied abilities."""

import pytest

from battles.rules import bends
from tabletop.engine import IllegalMove
from tests.battles.rules.table import fight, foe, hero, skill, wave

GIANT = hero("Giant", "5/9/2/1", "Intimidation")
HALFLING = hero("Halfling", "5/3/3/9", "Dodge")
FAST = "8/0/0/14"
SHADOW = skill("passive", "hide", duration=1)


def test_bloodied_begins_after_the_blow_that_causes_it():
    table = fight([HALFLING], [foe("A", FAST), foe("B", FAST)])
    table.bend(bends.set_health, "Halfling", 26)
    assert not table["Halfling"].bloodied
    assert table.attack("Halfling", 10, 12) == 3
    assert table.log[1] == "Halfling is bloodied, and gains Dodge."
    assert table.attack("Halfling", 10, 12) == 1
    assert table.log[0] == "B attacks Halfling: 10 + 8 against 12 + 9: 1 damage (Dodge)."


@pytest.mark.parametrize(("health", "bloodied"), [(26, False), (25, True)])
def test_the_25_is_flat_and_not_a_share(health, bloodied):
    table = fight([hero("Ana")], [foe(health=900)])
    table.bend(bends.set_health, "Goblin", health + 1)
    table.attack("Goblin", 1, 20)
    assert table["Goblin"].bloodied is bloodied


def test_a_small_foe_is_not_bloodied_until_it_is_hurt():
    table = fight([hero("Ana")], [foe(health=20)])
    assert not table["Goblin"].bloodied
    table.attack("Goblin", 1, 20)
    assert table["Goblin"].bloodied


@pytest.mark.parametrize(("die", "bloodied"), [(5, True), (6, False)])
def test_bloodied_ends_when_healed_above_25(die, bloodied):
    table = fight([hero("Cleric", "5/5/10/5", "Heal")], [foe()])
    table.bend(bends.set_health, "Cleric", 10)
    table.use("Cleric", dice=[die])
    assert table["Cleric"].bloodied is bloodied


@pytest.mark.parametrize(
    ("ratings", "active", "dice", "damage"),
    [
        ("5/3/3/9", "Shield Bash", [10], 9),
        ("5/11/3/9", "Shield Bash", [10], 7),
        ("5/3/3/9", "Lightning Bolt", [15, 5], 7),
    ],
)
def test_dodge_applies_when_speed_is_higher_and_never_against_magic(ratings, active, dice, damage):
    table = fight([hero("Halfling", ratings, "Dodge")], [foe("Goblin", FAST, active)])
    table.bend(bends.set_health, "Halfling", 25)
    assert table.use("Halfling", dice=dice).blows[0].damage == damage


def test_intimidation_binds_the_first_foes_turn_once_a_battle():
    table = fight([GIANT, hero("Ana")], [foe("A", FAST), foe("B", FAST)])
    assert table.can_attack() == {"Giant"}
    assert [fighter.name for fighter in table.view.drawn_to] == ["Giant"]
    table.attack("Giant", 10, 10)
    assert table.can_attack() == {"Giant", "Ana"}


def test_intimidation_binds_every_action_of_that_turn():
    table = fight([GIANT, hero("Ana")], [foe("Goblin", "8/0/0/15", "Shield Bash")])
    table.attack("Giant", 10, 10)
    assert table.can_attack() == set()
    with pytest.raises(IllegalMove):
        table.use("Ana", dice=[10])
    assert table.use(including="Giant", dice=[10]).blows[0].target.name == "Giant"


def test_a_turn_lost_to_frost_or_passed_does_not_use_up_intimidation():
    rogue = hero("Rogue", "5/5/7/14", "Frost Arrow")
    table = fight([GIANT, rogue], [foe("A", FAST), foe("B", FAST), foe("C", FAST)])
    table.use("A")
    assert table.end_turns() == ["B"]
    assert (table.acting, table.can_attack()) == ("C", {"Giant"})


def test_intimidation_lapses_if_he_falls():
    table = fight([GIANT, hero("Ana")], [foe("Goblin", "90/0/0/15")])
    table.attack("Giant", 10, 10)
    assert (table.acting, table.can_attack()) == ("Goblin", {"Ana"})


def test_a_skill_that_harms_must_include_him_and_no_other_kind_can_be_used():
    table = fight([GIANT, hero("Ana"), hero("Ben")], [foe("Goblin", FAST, "Lightning Bolt", "Heal")])
    [choice] = table.choices("skill")
    assert choice.args == (0, table["Giant"].id)
    blows = table.use("Ben", including="Giant", dice=[10, 10, 10]).blows
    assert [blow.target.name for blow in blows] == ["Giant", "Ben"]


def test_with_two_half_giants_the_foe_picks_one():
    other = hero("Other", "5/9/2/1", "Intimidation")
    table = fight([GIANT, other, hero("Ana")], [foe("A", "8/0/0/15", "Shield Bash"), foe("B", FAST)])
    assert table.can_attack() == {"Giant", "Other"}
    table.use(including="Other", dice=[10])
    assert table.can_attack() == {"Other"}
    table.attack("Other", 10, 10)
    assert table.can_attack() == {"Giant", "Other", "Ana"}


def test_a_half_giant_who_comes_after_the_foes_have_opened_draws_nobody():
    table = fight([hero("Ana")], [foe("A", FAST), foe("B", FAST)])
    table.attack("Ana", 10, 10)
    table.bend(bends.add_hero, GIANT)
    assert table.can_attack() == {"Giant", "Ana"}


def test_a_foe_in_a_later_wave_draws_the_first_turn_after_it_enters():
    later = wave(foe("Mimic", "5/5/5/1", "Intimidation"), foe("Queen"))
    table = fight([hero("Ana"), hero("Ben")], [foe(health=1)], later)
    table.attack("Goblin", 10, 10)
    assert (table.acting, table.can_attack()) == ("Ben", {"Mimic"})


def test_a_poor_die_is_rolled_again_once_and_the_higher_kept():
    lucky = skill("passive", "reroll", "Luck", target_rating="attack", amount=4)
    table = fight([hero("Ana", "5/5/5/30", lucky)], [foe()])
    table.attack("Goblin", 4, 17, 5, 3, 1, 2, actions=3)
    assert table.log == [
        "Ana attacks Goblin: 17 + 5 + 3 + 5 against 2 + 5: 23 damage "
        "(Luck: 4 rolled again for 17 and 3 rolled again for 1)."
    ]
    assert table.attack("Ana", 10, 1) == 9


def test_a_hidden_hero_is_no_target_until_her_turn_has_ended():
    table = fight(
        [hero("Rogue", "5/5/5/9", SHADOW), hero("Ana")], [foe("A", FAST, "Lightning Bolt"), foe("B")]
    )
    assert table.can_attack() == {"Ana"}
    assert table.choices("skill")[0].options == (table["Ana"].id,)
    table.end_turns(3)
    assert table.can_attack() == {"Rogue", "Ana"}


def test_hiding_lapses_when_it_would_leave_a_foe_with_no_target():
    rogue = hero("Rogue", "5/5/5/9", SHADOW)
    assert fight([rogue], [foe("A", FAST)]).can_attack() == {"Rogue"}
    table = fight([rogue, hero("Ana")], [foe("A", "90/0/0/15")])
    table.attack("Ana", 10, 10)
    assert (table.log[-1], table.can_attack()) == ("Rogue is back in sight.", {"Rogue"})


def test_slipping_away_when_bloodied_works_once_a_battle():
    table = fight([hero("Rogue", "5/5/5/9", "Smoke Pellet"), hero("Ana")], [foe("A", FAST)])
    table.bend(bends.set_health, "Rogue", 20)
    assert table.can_attack() == {"Ana"}
    table.end_turns(3)
    table.bend(bends.set_health, "Rogue", 30)
    table.bend(bends.set_health, "Rogue", 20)
    assert table.can_attack() == {"Rogue", "Ana"}


def test_a_bonus_for_the_whole_side_lasts_while_its_owner_stands():
    glow = skill("passive", "bonus", aim="party", target_rating="defense", amount=2)
    table = fight([hero("Lamp", "5/5/5/5", glow), hero("Ana")], [foe(name, FAST) for name in "ABC"])
    assert (table.attack("Lamp", 10, 5), table.attack("Ana", 10, 5)) == (6, 6)
    table.bend(bends.set_health, "Lamp", 0)
    assert table.attack("Ana", 10, 5) == 8
    assert table.attack("A", 10, 5) == 10


def test_a_bloodied_heal_works_as_a_turn_begins_and_only_while_bloodied():
    table = fight([hero("Ana", "5/5/5/5", skill("bloodied", "heal", "Wind", amount=2))], [foe("A", FAST)])
    table.bend(bends.set_health, "Ana", 24)
    table.end_turns()
    assert table.log[1:] == ["Wind: Ana regains 2.", "Ana is no longer bloodied."]
    table.end_turns(2)
    assert table["Ana"].health == 26


def test_a_heal_of_the_whole_party_says_an_equal_amount_once():
    glow = skill("passive", "heal", "Glow", aim="party", amount=2)
    table = fight([hero("Ana", "5/5/5/6", glow), hero("Ben")], [foe("A", FAST)])
    table.bend(bends.set_health, "Ana", 38)
    table.bend(bends.set_health, "Ben", 37)
    table.end_turns()
    assert table.log[-1] == "Glow: Ana and Ben regain 2 each."
