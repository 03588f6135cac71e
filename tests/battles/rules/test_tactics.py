from collections import Counter
from random import Random

import pytest

from battles.rules import bends
from battles.rules.tactics import Tactic, suggest
from battles.wording.moves import label
from tests.battles.rules.table import fight, foe, hero, skill

PARTY = [hero("Ana", "9/9/9/5"), hero("Ben", "6/6/6/5"), hero("Cy", "5/5/5/5")]


def suggested(table, tactic=Tactic.SPREAD, seed=0, gang_up=1.0):
    return label(table.battle, suggest(table.battle, tactic, Random(seed), gang_up))


@pytest.mark.parametrize(
    ("tactic", "targets"),
    [
        (Tactic.SPREAD, ["Ana", "Ben", "Cy", "Ana"]),
        (Tactic.STRONGEST, ["Ana"] * 4),
        (Tactic.WEAKEST, ["Cy"] * 4),
    ],
)
def test_foes_follow_the_tactic(tactic, targets):
    table = fight(PARTY, [foe("Rat", "0/0/0/9")] * 4)
    for target in targets:
        assert suggested(table, tactic) == f"Attack {target}"
        table.attack(target, 1, 20)


def test_the_random_tactic_favours_nobody():
    table = fight(PARTY, [foe("Rat", "0/0/0/9")])
    picks = Counter(suggested(table, Tactic.RANDOM, seed) for seed in range(600))
    assert len(picks) == 3 and min(picks.values()) > 160


def test_heroes_mostly_put_every_action_into_the_weakest_foe():
    table = fight([hero("Ana", "5/5/5/15")], [foe("A"), foe("B", health=50), foe("C")])
    picks = Counter(label(table.battle, suggest(table.battle, Tactic.SPREAD, Random(n))) for n in range(500))
    assert 400 < picks["Attack B with 2 actions"] < 460


def test_a_skill_is_used_when_it_helps_and_saved_when_it_does_not():
    mage = hero("Ana", "4/3/9/5", "Lightning Bolt")
    assert suggested(fight([mage], [foe("A", "0/5/0/0"), foe("B", "0/5/0/0")])) == "Lightning Bolt on A and B"
    assert suggested(fight([mage], [foe("Wraith", "0/0/20/0")])) == "Attack Wraith"
    rogue = hero("Ana", "5/5/7/5", "Frost Arrow")
    assert suggested(fight([rogue], [foe("A", "9/0/7/0"), foe("B", "5/0/6/0")])) == "Frost Arrow on B"
    assert suggested(fight([rogue], [foe("A", "9/0/7/0")])) == "Attack A"


def test_a_healer_waits_until_someone_is_hurt():
    table = fight([hero("Cleric", "5/5/7/9", "Heal"), *PARTY], [foe()])
    assert suggested(table) == "Attack Goblin"
    table.bend(bends.set_health, "Ben", 12)
    assert suggested(table) == "Heal on Ben"


def test_a_manual_skill_is_never_suggested():
    table = fight(
        [hero("Bard", "0/5/5/5", skill("active", "manual", text="Sing."))], [foe("Wall", "0/99/0/0")]
    )
    assert suggested(table) == "Attack Wall"
