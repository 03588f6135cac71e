import pytest

from battles.rules import Result, bends
from battles.rules.events import Bend
from characters.rules.ratings import Ratings
from tabletop.engine import IllegalMove
from tests.battles.rules.table import fight, foe, hero, wave


@pytest.fixture
def table():
    """It is Ben's turn, in the order Ana, Ben, Goblin, Rat."""
    heroes = [hero("Ana", "5/5/5/9", "Shield Bash", "Second Swing", ref=1), hero("Ben", ref=2)]
    table = fight(heroes, [foe("Goblin", "5/5/5/3"), foe("Rat")], wave(foe("Troll")), unlocked=False)
    table.end_turns()
    return table


@pytest.mark.parametrize(
    ("bend", "line"),
    [
        ((bends.set_health, "Ana", 30), "sets Ana’s health from 48 to 30"),
        ((bends.set_uses, "Ana", 9), "sets Ana’s uses from 3 to 9"),
        ((bends.set_ratings, "Ben", Ratings(1, 2, 3, 4)), "sets Ben’s ratings from 5/5/5/5 to 1/2/3/4"),
        ((bends.set_condition, "Rat", "frozen", True), "freezes Rat"),
        ((bends.set_condition, "Rat", "hidden", True), "hides Rat"),
        ((bends.set_condition, "Rat", "taunting", False), "stops Rat drawing attacks"),
        ((bends.clear_effects, "Rat"), "lifts every effect on Rat"),
        ((bends.add_foes, foe("Imp")), "adds Imp to the battle"),
        ((bends.add_hero, hero("Cy")), "adds Cy to the battle"),
        ((bends.withdraw, "Rat"), "withdraws Rat from the battle"),
        ((bends.skip_turn,), "skips Ben’s turn"),
        ((bends.unlock_skills,), "unlocks every hero’s skills"),
        ((bends.grant_rest,), "grants a rest: the heroes’ uses are restored"),
        ((bends.call_wave, 1), "calls in a wave"),
        ((bends.cancel_wave, 1), "cancels a wave"),
        ((bends.declare, Result.TIME), "calls time"),
        ((bends.declare, Result.WON), "declares that the party has won"),
    ],
)
def test_every_bend_is_logged(table, bend, line):
    table.bend(*bend)
    assert isinstance(table.events[0], Bend)
    assert table.log[0] == f"The facilitator {line}."


@pytest.mark.parametrize(
    ("bend", "reason"),
    [
        ((bends.set_health, "Ana", -1), "from 0 to 9999"),
        ((bends.set_health, -1, 5), "not in this battle"),
        ((bends.set_health, 4, 5), "not in this battle"),
        ((bends.set_uses, "Ana", 100), "from 0 to 99"),
        ((bends.set_ratings, "Ana", Ratings(1000, 0, 0, 0)), "from 0 to 999"),
        ((bends.set_condition, "Ana", "health", True), "conditions are"),
        ((bends.add_foes, foe(), 0), "from 1 to 200"),
        ((bends.add_foes, foe(), 198), "200 foes at most"),
        ((bends.add_hero, hero("Ana", ref=1)), "already in"),
        ((bends.cancel_wave, 0), "already entered"),
    ],
)
def test_a_bend_that_makes_no_sense_is_refused_with_the_reason(table, bend, reason):
    with pytest.raises(IllegalMove, match=reason):
        table.bend(*bend)


@pytest.mark.parametrize(
    ("speed", "turns"),
    [(4, ["Ben", "Imp", "Goblin", "Rat", "Ana", "Ben"]), (7, ["Ben", "Goblin", "Rat", "Ana", "Imp", "Ben"])],
)
def test_someone_added_acts_this_round_only_if_their_place_is_still_to_come(table, speed, turns):
    table.bend(bends.add_foes, foe("Imp", f"5/5/5/{speed}"))
    assert table.end_turns(6) == turns


@pytest.mark.parametrize(
    ("leaver", "turns"),
    [
        ("Ana", ["Ben", "Goblin", "Rat", "Ben"]),
        ("Ben", ["Goblin", "Rat", "Ana", "Goblin"]),
        ("Goblin", ["Ben", "Rat", "Ana", "Ben"]),
    ],
)
def test_withdrawing_someone_costs_nobody_else_a_turn(table, leaver, turns):
    table.bend(bends.withdraw, leaver)
    assert leaver not in table.order
    assert table.end_turns(4) == turns


def test_a_withdrawn_hero_returns_as_they_left_with_no_extra_turn(table):
    table.bend(bends.set_health, "Ana", 30)
    table.bend(bends.withdraw, "Ana")
    table.bend(bends.add_hero, hero("Ana", "5/5/5/1", ref=1))
    assert (table["Ana"].health, table.end_turns(4)) == (30, ["Ben", "Goblin", "Rat", "Ana"])


def test_the_last_hero_cannot_be_withdrawn_and_the_last_foe_brings_on_the_wave(table):
    for name in ("Ana", "Goblin", "Rat"):
        table.bend(bends.withdraw, name)
    assert table.order == ["Ben", "Troll"]
    with pytest.raises(IllegalMove, match="last hero"):
        table.bend(bends.withdraw, "Ben")


def test_new_ratings_leave_health_alone_and_a_new_speed_counts_from_the_next_round(table):
    table.bend(bends.set_ratings, "Ben", Ratings(15, 5, 5, 0))
    table.bend(bends.set_ratings, "Rat", Ratings(5, 5, 5, 15))
    assert (table["Ben"].health, table["Ben"].full_health) == (40, 40)
    assert table.attack("Goblin", 10, 10) == 10
    assert table.end_turns() == ["Goblin"]
    assert (table.acting, table.battle.actions_left) == ("Rat", 1)
    table.end_turns()
    assert (table.order, table.battle.actions_left) == (["Rat", "Ana", "Goblin", "Ben"], 2)


def test_setting_health_can_fell_revive_and_raise_full_health(table):
    table.bend(bends.set_health, "Ben", 0)
    assert table.acting == "Goblin"
    table.bend(bends.set_health, "Ben", 10)
    assert (table["Ben"].bloodied, table.can_attack()) == (True, {"Ana", "Ben"})
    table.bend(bends.set_health, "Ben", 70)
    assert (table["Ben"].bloodied, table["Ben"].full_health) == (False, 70)


def test_freezing_whoever_is_acting_ends_the_turn_and_thawing_gives_back_the_next(table):
    table.bend(bends.set_condition, "Ben", "frozen", True)
    assert (table.acting, table["Ben"].frozen) == ("Goblin", 1)
    table.bend(bends.set_condition, "Ben", "frozen", False)
    assert table.end_turns(4)[-1] == "Ben"


def test_unlocking_skills_reaches_every_hero_and_those_who_join(table):
    table.bend(bends.unlock_skills)
    table.bend(bends.add_hero, hero("Cy", "5/5/5/5", "Heal"))
    assert [len(table[name].actives) for name in ("Ana", "Cy")] == [1, 1]
    assert [trait.name for trait in table["Ana"].traits] == ["Second Swing"]


def test_a_rest_restores_only_the_heroes_uses(table):
    table.bend(bends.set_uses, "Ana", 0)
    table.bend(bends.set_uses, "Rat", 0)
    table.bend(bends.grant_rest)
    assert (table["Ana"].uses, table["Rat"].uses) == (3, 0)


def test_a_battle_that_is_over_can_only_be_overruled(table):
    table.bend(bends.declare, Result.TIME)
    with pytest.raises(IllegalMove, match="over"):
        table.bend(bends.skip_turn)
    table.bend(bends.declare, Result.WON)
    assert table.view.result is Result.WON


@pytest.mark.parametrize(("corrected", "full"), [(40, 40), (12, 30)])
def test_correcting_a_raised_health_corrects_full_health_too(corrected, full):
    table = fight([hero("Ana")], [foe(health=30)])
    table.bend(bends.set_health, "Goblin", 400)
    table.bend(bends.set_health, "Goblin", corrected)
    assert (table["Goblin"].health, table["Goblin"].full_health) == (corrected, full)
