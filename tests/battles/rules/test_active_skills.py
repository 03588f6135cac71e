import pytest
from msgspec.structs import replace

from battles.rules import bends
from battles.rules.expected_results import expected_results
from battles.wording.moves import expectation
from tabletop.engine import IllegalMove
from tests.battles.rules.table import SKILLS, fight, foe, hero, skill

ROGUE = hero("Rogue", "5/5/7/9", "Frost Arrow")


@pytest.mark.parametrize(
    ("ratings", "uses", "passive"),
    [("6/6/6/6", None, False), ("7/6/6/6", 3, False), ("1/0/14/14", 3, False), ("0/0/15/15", 4, True)],
)
def test_a_heros_skills_unlock_by_level_but_bloodied_needs_none(ratings, uses, passive):
    table = fight([hero("Ana", ratings, "Shield Bash", "Second Swing", "Dodge")], [foe()], unlocked=False)
    assert table.view.acting.uses == uses
    assert bool(table.choices("skill")) == bool(uses)
    assert [trait.name for trait in table["Ana"].traits] == ["Second Swing"] * passive + ["Dodge"]


def test_a_foe_has_its_skills_at_any_level():
    table = fight([hero("Ana")], [foe("Imp", "1/0/0/9", "Shield Bash")], unlocked=False)
    assert table.use("Ana", dice=[10]).blows[0].damage == 6
    assert table["Imp"].uses == 2


def test_any_action_may_be_the_skill_each_for_one_action_and_one_use():
    table = fight([hero("Ana", "5/5/5/30", "Shield Bash", uses_spent=1)], [foe()])
    table.use("Goblin", dice=[10])
    table.use("Goblin", dice=[10])
    assert (table["Ana"].uses, table.battle.actions_left, table.choices("skill")) == (0, 1, [])
    assert table.attack("Goblin", 10, 5) == 5


def test_a_days_battles_share_the_uses_until_a_rest():
    table = fight([hero("Ana", "5/5/5/5", "Shield Bash", ref=7, uses_spent=1)], [foe(health=1, ref=8)])
    table.use("Goblin", dice=[10])
    assert table.battle.uses_spent() == {7: 2}
    table.bend(bends.grant_rest)
    assert table.battle.uses_spent() == {7: 0}


def test_shield_bash_meets_the_bare_rating():
    table = fight([hero("Ana", "9/5/5/5", "Shield Bash")], [foe("Goblin", "0/7/0/0")])
    table.use("Goblin", dice=[11])
    assert table.log == ["Ana uses Shield Bash on Goblin: 11 + 9 against 7: 13 damage."]


def test_a_skill_that_strikes_does_at_least_1():
    table = fight([hero("Ana", "0/5/5/5", "Shield Bash")], [foe("Goblin", "0/40/0/0")])
    assert table.use("Goblin", dice=[1]).blows[0].damage == 1


def test_lightning_bolt_is_rolled_once_and_each_target_rolls_its_own_magic():
    table = fight([hero("Ana", "0/0/12/5", "Lightning Bolt")], [foe("A", "0/9/3/0"), foe("B", "0/9/4/0")])
    table.use("A", "B", dice=[10, 8, 19])
    assert table.log == [
        "Ana uses Lightning Bolt on A and B: 10 + 12 against 8 + 3 and 19 + 4: 11 and 1 damage."
    ]
    assert (table["A"].health, table["B"].health) == (89, 99)


@pytest.mark.parametrize("targets", [("A",), ("A", "A"), ("A", "B", "C"), ("A", "Ana")])
def test_lightning_bolt_needs_two_different_foes(targets):
    table = fight([hero("Ana", "0/0/12/5", "Lightning Bolt")], [foe("A"), foe("B"), foe("C")])
    with pytest.raises(IllegalMove):
        table.use(*targets, dice=[10, 10, 10])


def test_lightning_bolt_hits_a_lone_foe_once():
    table = fight([hero("Ana", "0/0/12/5", "Lightning Bolt")], [foe()])
    table.use("Goblin", dice=[10, 10])
    assert table["Goblin"].health == 93


@pytest.mark.parametrize("patient", ["Ben", "Cleric"])
def test_heal_stops_at_full_health_and_may_be_cast_on_herself(patient):
    table = fight([hero("Cleric", "5/5/10/5", "Heal"), hero("Ben", "10/5/5/5")], [foe()])
    table.bend(bends.set_health, patient, 40)
    healed = table.use(patient, dice=[7])
    assert (healed.score.total, healed.mends[0].applied, table[patient].health) == (17, 10, 50)
    assert table.log[0].endswith("7 + 10 = 17: 10 health restored.")


def test_heal_neither_revives_nor_reaches_a_foe():
    table = fight([hero("Cleric", "5/5/10/5", "Heal"), hero("Ben")], [foe()])
    table.bend(bends.set_health, "Ben", 0)
    assert table.choices("skill")[0].options == (table["Cleric"].id,)


@pytest.mark.parametrize(("magic", "frozen"), [(8, False), (7, False), (6, True)])
def test_frost_arrow_needs_the_higher_magic_and_is_spent_either_way(magic, frozen):
    table = fight([ROGUE, hero("Ben")], [foe("Goblin", f"5/5/{magic}/1")])
    assert expectation(expected_results(table.battle, table.choices("skill")[0])[2]) == (
        "will freeze" if frozen else "will fail"
    )
    table.use("Goblin")
    assert (bool(table["Goblin"].frozen), table["Goblin"].health) == (frozen, 100)
    assert (table["Rogue"].uses, table.acting) == (2, "Ben")


def test_a_frozen_target_defends_with_0_through_damage_and_thaws_as_its_lost_turn_ends():
    troll = foe("Troll", "5/9/6/1", "Dodge", "Stone Skin", "Sure Footing")
    table = fight([ROGUE, hero("Ben"), hero("Mage", "0/0/12/4", "Lightning Bolt")], [troll])
    table.bend(bends.set_health, "Troll", 25)
    table.use("Troll")
    assert table.attack("Troll", 3) == 8
    assert table.use("Troll", dice=[1]).blows[0].damage == 13
    assert table.log[1:] == ["Troll is frozen and loses the turn.", "Troll thaws.", "Round 2."]
    assert table.end_turns(4) == ["Rogue", "Ben", "Mage", "Troll"]


def test_a_target_that_has_had_its_turn_stays_frozen_into_the_next_round():
    table = fight([ROGUE, hero("Ben", "5/5/5/14")], [foe("Wasp", "5/5/0/12")])
    table.end_turns(2)
    table.use("Wasp")
    assert table.view.up_next.name == "Rogue"
    assert table.attack("Wasp", 3) == 8
    assert (table.acting, table["Wasp"].frozen) == ("Rogue", 0)


def test_a_frozen_target_cannot_be_frozen_again():
    table = fight([hero("Rogue", "5/5/7/15", "Frost Arrow")], [foe("A"), foe("B")])
    table.use("A")
    assert table.choices("skill")[0].options == (table["B"].id,)


def test_a_softened_frost_leaves_the_bare_rating():
    soft = replace(SKILLS["Frost Arrow"], keeps_rating=True)
    table = fight([hero("Rogue", "5/5/7/9", soft), hero("Ben")], [foe("Troll", "5/9/0/1")])
    table.use("Troll")
    assert table.attack("Troll", 10) == 6


def test_a_bonus_lasts_until_its_bearers_next_turn_has_ended_and_does_not_double():
    light = skill("active", "bonus", aim="allies", rating="magic", target_rating="attack", duration=1)
    table = fight([hero("Lamp", "5/5/6/15", light), hero("Ben")], [foe()])
    table.use("Ben")
    assert table.log == ["Lamp uses Test Skill on Ben: +6 attack for 1 turn."]
    table.use("Ben")
    assert table.view.acting.boons == ("+6 attack",)
    assert table.attack("Goblin", 10, 10) == 6
    assert table["Ben"].boons == ()


def test_a_turn_under_way_is_not_counted_against_a_skill_used_on_oneself():
    guard = skill("active", "bonus", target_rating="defense", amount=4, duration=1)
    table = fight([hero("Ana", "5/5/5/5", guard)], [foe()])
    table.use()
    assert table.attack("Ana", 20, 10) == 6
    table.end_turns()
    assert table.attack("Ana", 20, 10) == 10


def test_a_penalty_cannot_take_a_rating_below_0():
    hex_ = skill("active", "bonus", aim="opponents", target_rating="attack", amount=-9, duration=1)
    table = fight([hero("Ana", "5/5/5/5", hex_)], [foe()])
    table.use("Goblin")
    assert table.attack("Ana", 20, 5) == 10


def test_a_taunt_draws_every_attack_while_it_lasts():
    table = fight([hero("Ana", "5/5/5/9", skill("active", "draw", duration=1)), hero("Ben")], [foe()])
    table.use()
    table.end_turns()
    assert table.can_attack() == {"Ana"}
    table.end_turns(3)
    assert table.can_attack() == {"Ana", "Ben"}


def test_a_manual_skill_spends_the_use_and_shows_its_text():
    song = skill("active", "manual", "Ballad", aim="opponents", text="The target must applaud.")
    table = fight([hero("Bard", "5/5/5/5", song)], [foe()])
    table.use("Goblin")
    assert table.log == ["Bard uses Ballad on Goblin: The target must applaud."]
    assert (table["Bard"].uses, table["Goblin"].health, table.acting) == (2, 100, "Goblin")
