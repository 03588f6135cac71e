import pytest

from battles.forecast.fitting import Goal, fit
from battles.forecast.lifting import lifted
from battles.forecast.report import Pace, Preview
from battles.forecast.scaling import groups, matched, scaled
from battles.forecast.simulation import simulate
from battles.rules import Group, Lineup, Wave, start
from tests.battles.rules.table import foe, hero

pytestmark = pytest.mark.slow

GARGOYLE, WRAITH = (
    foe("Gargoyle", "11/7/0/2", health=36, kind="elite"),
    foe("Wraith", "12/1/9/8", "Frost Arrow", health=40),
)
WASP = foe("Wasp", "10/0/0/11", health=6)
TROLL = foe("Troll", "17/2/8/3", kind="Boss")
WAVES = (Wave((Group(GARGOYLE), Group(WRAITH))), Wave((Group(WASP, 3),), 3, "A buzzing."))
VETERAN, NOVICE = hero("Ana", "26/26/26/26", "Shield Bash"), hero("Ben", "10/10/10/10", "Heal")


def checked(lineup, goal):
    return simulate(start(lineup)[0], goal.tactic, 400, "fresh")


@pytest.mark.parametrize(
    ("party", "goal"),
    [((hero("Cy"),) * 3, Goal(0.6, 30)), ((VETERAN, NOVICE, VETERAN, NOVICE), Goal(0.85, 50))],
)
def test_a_fit_gives_the_chance_and_length_asked_for_and_keeps_the_encounters_character(party, goal):
    fitted = fit(Lineup(party, WAVES), goal)
    tally = checked(fitted, goal)
    assert goal.chance_is_met(tally) and goal.length_is_met(tally)

    gargoyle, wraith, wasp = (group.foe for group in groups(fitted))
    assert gargoyle.ratings.defense - wraith.ratings.defense >= 5
    assert wraith.ratings.magic - gargoyle.ratings.magic == 9
    assert wasp.full_health < gargoyle.full_health / 4
    assert wraith.abilities == WRAITH.abilities
    assert [(wave.round, wave.story) for wave in fitted.waves] == [(1, ""), (3, "A buzzing.")]
    assert fitted.heroes == party


def test_a_fit_that_cannot_get_there_keeps_to_the_time_and_says_what_is_off():
    goal = Goal(0.6, 20)
    fitted = fit(Lineup((NOVICE,) * 12, (Wave((Group(TROLL),)),)), goal)
    tally = checked(fitted, goal)
    assert goal.length_is_met(tally)
    preview = Preview(goal, Pace(), [], tally, tally)
    assert preview.shortfall == "The nearest is won 100% of the time, not 60%. Add foes, or allow more time."


@pytest.mark.parametrize(("heroes", "wasps", "after"), [(8, 3, 6), (5, 3, 3), (3, 12, 5), (1, 3, 3)])
def test_only_crowds_change_in_number(heroes, wasps, after):
    lineup = Lineup((NOVICE,) * heroes, (WAVES[0], Wave((Group(WASP, wasps),), 3)))
    assert [group.count for group in groups(matched(lineup))] == [1, 1, after]


def test_a_lone_minion_becomes_a_crowd_rather_than_a_giant():
    lineup = Lineup((NOVICE,) * 5, (Wave((Group(GARGOYLE), Group(WASP))),))
    assert [group.count for group in groups(matched(lineup))] == [1, 4]


@pytest.mark.parametrize(("heroes", "gargoyles"), [(4, 1), (8, 3)])
def test_an_elite_gains_company_only_against_a_large_party_and_a_boss_never(heroes, gargoyles):
    lineup = Lineup((NOVICE,) * heroes, (Wave((Group(TROLL), Group(GARGOYLE))),))
    assert [group.count for group in groups(matched(lineup))] == [1, gargoyles]


@pytest.mark.parametrize(("attack", "bulk", "numbers"), [(0, 1e-6, (0, 1)), (5000, 1e6, (999, 9999))])
def test_fitted_numbers_stay_within_a_cards_limits(attack, bulk, numbers):
    found = groups(scaled(Lineup((NOVICE,), WAVES), attack, bulk))
    assert {(group.foe.ratings.attack, group.foe.health) for group in found} == {numbers}


def test_the_house_rule_lifts_those_below_the_average_to_it_and_lowers_nobody():
    party = lifted(Lineup((VETERAN, NOVICE, hero("Cy", "9/4/2/5")), WAVES)).heroes
    assert [str(one.ratings) for one in party] == ["26/26/26/26", "14/14/13/13", "18/13/10/13"]
    assert party[1].full_health == 108
