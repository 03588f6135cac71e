from itertools import combinations
from types import SimpleNamespace

import pytest

from battles.screens.formation import (
    FIGURE_HEIGHT,
    FIGURE_WIDTH,
    STORY_WIDTH,
    Field,
    beside_a_story,
    formation,
)

# Positions are rounded to a tenth of a percent.
SLACK = 0.11


def figures(heroes, foes, bosses, field):
    everyone = [
        SimpleNamespace(id=n, hero=n < heroes, boss=0 <= n - heroes < bosses) for n in range(heroes + foes)
    ]
    return formation(everyone[:heroes], everyone[heroes:], field)


def box(figure, field):
    x, y = figure.x * field.width / 100, figure.y * field.height / 100
    across, down = (
        figure.em * figure.stretch * FIGURE_WIDTH / 2 - SLACK,
        figure.em * FIGURE_HEIGHT / 2 - SLACK,
    )
    return x - across, y - down, x + across, y + down


@pytest.mark.parametrize("field", [Field(), Field(76, 30)])
@pytest.mark.parametrize("heroes", [0, 1, 3, 4, 5, 6, 7, 8, 13, 60])
def test_everyone_is_on_their_own_side_of_the_field_and_nobody_overlaps(heroes, field):
    for foes in (*range(15), 30):
        for bosses in {0, min(foes, 1), min(foes, 2), foes}:
            placed = figures(heroes, foes, bosses, field)
            boxes = [box(figure, field) for figure in placed]
            assert len(placed) == heroes + foes
            assert all(
                left >= 0 and top >= 0 and right <= field.width and foot <= field.height
                for left, top, right, foot in boxes
            )
            assert all(
                a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
                for a, b in combinations(boxes, 2)
            )
            assert all(hero[2] < foe[0] for hero in boxes[:heroes] for foe in boxes[heroes:])


def test_a_boss_is_twice_the_size_and_stands_behind_its_minions():
    *others, boss = figures(5, 3, bosses=1, field=Field())
    assert boss.fighter.boss
    assert all(boss.em == 2 * other.em and boss.x > other.x for other in others)


def test_only_a_crowd_takes_the_spare_ground_for_its_name_plates():
    assert {figure.stretch for figure in figures(4, 3, bosses=0, field=Field())} == {1}
    assert {figure.stretch for figure in figures(8, 14, bosses=0, field=Field(98, 30))} == {1.32}


def test_figures_take_a_further_rank_sooner_than_have_names_too_small_to_read():
    others = [f for f in figures(8, 14, bosses=2, field=Field()) if not f.fighter.boss]
    assert {(figure.em, figure.stretch) for figure in others} == {(0.95, 1.35)}


@pytest.mark.parametrize("field", [Field(), Field(71, 36)])
def test_a_story_covers_no_foe(field):
    for foes in range(1, 15):
        usual = figures(6, foes, bosses=1, field=field)
        placed = beside_a_story(usual, field)
        assert placed[:6] == usual[:6] and len(placed) == len(usual)
        for left, _, right, _ in (box(foe, field) for foe in placed[6:]):
            assert STORY_WIDTH * field.width / 100 <= left < right <= field.width
