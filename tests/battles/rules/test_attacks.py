import pytest

from battles.rules import ENGINE, bends
from battles.rules.expected_results import expected_results
from tabletop.dice import GivenDice, RollNeeded
from tabletop.engine import IllegalMove, Move
from tests.battles.rules.table import fight, foe, hero


@pytest.mark.parametrize(
    ("dice", "damage"), [((14, 6), 8), ((6, 6), 1), ((2, 19), 1), ((8, 6), 2), ((20, 1), 19)]
)
def test_damage_is_attack_less_defense_and_at_least_1_with_no_critical_hits(dice, damage):
    table = fight([hero("Ana")], [foe()])
    assert table.attack("Goblin", *dice) == damage
    assert table["Goblin"].health == 100 - damage


def test_the_log_shows_the_sums():
    table = fight([hero("Ana")], [foe()])
    table.attack("Goblin", 14, 6)
    assert table.log == ["Ana attacks Goblin: 14 + 5 against 6 + 5: 8 damage."]
    assert (table.events[0].score.total, table.events[0].blows[0].defense.total) == (19, 11)


def test_two_actions_on_one_target_roll_two_dice_against_one():
    table = fight([hero("Ana", "10/0/0/15")], [foe("Goblin", "0/6/0/0")])
    assert table.attack("Goblin", 7, 12, 9, actions=2) == 14
    assert table.log == ["Ana attacks Goblin: 7 + 12 + 10 against 9 + 6: 14 damage."]
    assert (table.acting, table.battle.exchanges) == ("Goblin", 1)


@pytest.mark.parametrize("split", [(3,), (2, 1), (1, 2), (1, 1, 1)])
def test_three_actions_split_in_any_way_between_different_targets(split):
    table = fight([hero("Ana", "5/5/5/30")], [foe("A"), foe("B"), foe("C")])
    for target, actions in zip("ABC", split, strict=False):
        assert table.acting == "Ana"
        assert table.attack(target, *[10] * actions, 5, actions=actions) == 10 * actions - 5
    assert table.acting == "A"


def test_nobody_attacks_one_target_twice_in_a_turn_or_spends_actions_they_lack():
    table = fight([hero("Ana", "5/5/5/15")], [foe("A"), foe("B")])
    table.attack("A", 10, 10)
    assert table.can_attack() == {"B"}
    with pytest.raises(IllegalMove):
        table.attack("B", 10, 10, 10, actions=2)


def test_a_turn_ends_by_itself_when_nothing_is_left_to_do():
    table = fight([hero("Ana", "5/5/5/15")], [foe()])
    table.attack("Goblin", 10, 10)
    assert table.acting == "Goblin"


def test_a_turn_may_be_ended_early():
    table = fight([hero("Ana", "5/5/5/15")], [foe("A"), foe("B")])
    table.attack("A", 10, 10)
    table.end_turns()
    assert (table.log, table.acting) == (["Ana ends the turn."], "A")


def test_there_are_no_attacks_on_allies_or_the_fallen():
    table = fight([hero("Ana"), hero("Ben")], [foe("A", health=1), foe("B")])
    assert table.can_attack() == {"A", "B"}
    table.attack("A", 20, 1)
    assert (table["A"].health, table.can_attack()) == (0, {"B"})


def test_each_die_is_asked_of_its_owner_and_nothing_is_spent_meanwhile():
    table = fight([hero("Ana", "5/5/5/15")], [foe("Goblin", "5/5/5/1", "Sure Footing")])
    before, asked = ENGINE.dump_state(table.battle), []
    for count in range(4):
        with pytest.raises(RollNeeded) as needed:
            ENGINE.apply(table.battle, Move("attack", (1, 2)), GivenDice([9, 9, 1][:count]))
        asked.append((table.battle.fighters[needed.value.owner].name, needed.value.purpose))
    assert asked == [
        ("Ana", "attack, die 1 of 2"),
        ("Ana", "attack, die 2 of 2"),
        ("Goblin", "defense"),
        ("Goblin", "defense, rolled again for Sure Footing"),
    ]
    assert ENGINE.dump_state(table.battle) == before


@pytest.mark.parametrize(
    ("lead", "one", "two"),
    [(-10, 1.30, 4.81), (-5, 2.14, 7.68), (0, 3.85, 11.41), (5, 6.70, 15.80), (10, 10.55, 20.56)],
)
def test_the_damage_to_expect_is_exact(lead, one, two):
    table = fight([hero("Ana", f"{10 + lead}/0/0/15")], [foe("Goblin", "0/10/0/0")])
    means = {c.args[1]: expected_results(table.battle, c)[1].value for c in table.choices("attack")}
    assert means == pytest.approx({1: one, 2: two}, abs=0.0051)


def test_the_damage_to_expect_is_the_mean_over_every_roll_with_rerolls_and_dodge():
    table = fight([hero("Ana", "5/5/5/10", "Lucky Penny")], [foe("Goblin", "5/3/3/9", "Dodge")])
    table.bend(bends.set_health, "Goblin", 25)
    [choice], faces = table.choices("attack"), range(1, 21)
    low = table["Ana"].traits[0].amount
    total = 0.0
    for first in faces:
        rolls = [(first, second) for second in faces] if first <= low else [(first,)]
        for roll in rolls:
            for guard in faces:
                _, events = ENGINE.apply(table.battle, choice.move(), GivenDice([*roll, guard]))
                total += events[0].blows[0].damage / len(rolls) / 400
    assert expected_results(table.battle, choice)[1].value == pytest.approx(total)
