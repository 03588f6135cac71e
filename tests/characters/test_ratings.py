import pytest

from characters.rules.abilities import UNLOCK_LEVEL, Slot
from characters.rules.ratings import Ratings, starting_faults


@pytest.mark.parametrize(
    ("ratings", "level", "health", "actions", "uses", "passive"),
    [
        ("5/5/5/5", 20, 40, 1, None, False),
        ("6/6/6/6", 24, 48, 1, None, False),
        ("7/6/6/6", 25, 50, 1, 3, False),
        ("1/0/14/14", 29, 58, 1, 3, False),
        ("0/0/15/15", 30, 60, 2, 4, True),
        ("10/10/30/29", 79, 158, 2, 5, True),
        ("10/10/29/30", 79, 158, 3, 4, True),
    ],
)
def test_everything_follows_from_the_four_ratings(ratings, level, health, actions, uses, passive):
    found = Ratings.parse(ratings)
    assert (found.level, found.health, found.actions) == (level, health, actions)
    assert (found.level >= UNLOCK_LEVEL[Slot.PASSIVE]) == passive
    assert (found.uses if found.has_active else None) == uses
    assert str(found) == ratings


@pytest.mark.parametrize("text", ["", "5/5/5", "5/5/5/5/5", "5/5/5/-1", "5/5/5/1000", "a/b/c/d", "5/5/5/²"])
def test_anything_but_four_ratings_is_refused(text):
    with pytest.raises(ValueError, match="attack/defense/magic/speed"):
        Ratings.parse(text)


def test_a_class_starts_at_level_20_with_speed_below_15():
    assert starting_faults(Ratings(2, 2, 2, 14)) == {}
    assert "add up to 21" in starting_faults(Ratings(6, 5, 5, 5))[""]
    assert set(starting_faults(Ratings(2, 2, 1, 15))) == {"speed"}
