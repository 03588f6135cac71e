"""A move chosen ahead of its turn is carried out as it was meant, or the player is told why not."""

from random import Random

import pytest

from battles.rules import ENGINE, Lineup, bends
from battles.rules.planning import aimed_at, at_turn_of, carried_out, obstacle_to
from battles.wording.plans import reason
from characters.rules.ratings import Ratings
from tabletop.engine import Move, check_move
from tests.battles.rules.table import Table, foe, hero, wave

ASH, BIRCH, IMP, RAT, WASP = range(5)
ATTACK_IMP = Move("attack", (IMP, 2))
ON_IMP = Move("skill", (0,), (IMP,))


def table_with(skill="Frost Arrow"):
    """Ash is acting. Birch, who has two actions, is the one who plans."""
    heroes = (hero("Ash", "5/5/5/30"), hero("Birch", "5/5/5/15", skill))
    foes = wave(foe("Imp"), foe("Rat"), foe("Wasp"), round=1)
    return Table(Lineup(heroes, (foes,), skills_unlocked=True, help_allowed=True))


def outcome(table, plan):
    turn = at_turn_of(table.battle, BIRCH)
    return carried_out(turn, plan) or reason(obstacle_to(turn, plan))


def test_imagining_a_turn_leaves_the_battle_as_it_was():
    table = table_with()
    table.attack("Imp", 10, 10)
    table.bend(bends.set_condition, "Birch", "frozen", True)
    before = ENGINE.dump_state(table.battle)
    assert outcome(table, ATTACK_IMP) == ATTACK_IMP
    assert ENGINE.dump_state(table.battle) == before


@pytest.mark.parametrize(
    ("plan", "bend", "because"),
    [
        (ATTACK_IMP, (bends.set_health, "Imp", 0), "Imp has fallen"),
        (ATTACK_IMP, (bends.withdraw, "Imp"), "Imp has left the battle"),
        (ATTACK_IMP, (bends.set_condition, "Imp", "hidden", True), "Imp is hidden"),
        (ATTACK_IMP, (bends.set_condition, "Rat", "taunting", True), "you must aim at Rat"),
        (ON_IMP, (bends.set_condition, "Imp", "frozen", True), "Imp is already frozen"),
        (ON_IMP, (bends.set_uses, "Birch", 0), "you have no skill uses left"),
        (Move("help", (), (ASH,)), (bends.set_condition, "Rat", "taunting", True), "you must aim at Rat"),
    ],
)
def test_a_plan_that_no_longer_works_has_its_reason(plan, bend, because):
    table = table_with()
    assert outcome(table, plan) == plan
    table.bend(*bend)
    assert outcome(table, plan) == f"Your plan is off, because {because}."


def test_help_does_not_stack():
    table = table_with()
    table["Ash"].helped = True
    assert (
        outcome(table, Move("help", (), (ASH,))) == "Your plan is off, because Ash is already being helped."
    )


def test_a_plan_at_a_foe_that_was_undone_is_off():
    assert (
        outcome(table_with(), Move("attack", (9, 1)))
        == "Your plan is off, because your choices have changed."
    )


def test_a_slowed_hero_puts_in_the_actions_that_are_left():
    table = table_with()
    table.bend(bends.set_ratings, "Birch", Ratings(5, 5, 5, 5))
    table.end_turns(5)
    assert outcome(table, ATTACK_IMP) == Move("attack", (IMP, 1))


def test_a_bolt_still_works_when_one_of_its_targets_begins_or_ceases_to_draw_attacks():
    table = table_with("Lightning Bolt")
    freely, forced = Move("skill", (0,), (IMP, RAT)), Move("skill", (0, RAT), (IMP,))
    assert set(aimed_at(outcome(table, forced))) == {IMP, RAT}
    table.bend(bends.set_condition, "Rat", "taunting", True)
    assert outcome(table, freely) == forced


@pytest.mark.parametrize("skill", ["Frost Arrow", "Lightning Bolt", "Heal", "Guiding Light"])
def test_whatever_happens_a_plan_is_carried_out_legally_and_on_its_own_targets_or_not_at_all(skill):
    chance, carried, refused = Random(skill), 0, 0
    for _ in range(60):
        table = table_with(skill)
        plan = chance.choice(ENGINE.choices(at_turn_of(table.battle, BIRCH))).random_move(chance)
        for name in chance.sample(["Imp", "Rat", "Wasp"], 2):
            table.bend(bends.set_condition, name, chance.choice(["frozen", "hidden", "taunting"]), True)
        table.end_turns()
        if move := carried_out(table.battle, plan):
            check_move(ENGINE.choices(table.battle), move)
            assert (move.kind, set(aimed_at(move))) == (plan.kind, set(aimed_at(plan)))
        carried, refused = carried + bool(move), refused + (not move)
    assert carried and refused
