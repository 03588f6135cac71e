import pytest

from characters.milestones import next_milestone, unlocks_between
from characters.rules.abilities import make_ability
from characters.rules.ratings import Ratings

ABILITIES = [
    make_ability(name=name, slot=slot, effect="manual", text="Something")
    for name, slot in [("Frost Arrow", "active"), ("Shadow Step", "passive"), ("Smoke", "bloodied")]
]


@pytest.mark.parametrize(
    ("ratings", "words", "filled", "sockets"),
    [
        ("5/5/5/5", "5 more crystals for Frost Arrow", 0, 5),
        ("6/6/6/6", "1 more crystal for Frost Arrow", 4, 5),
        ("7/6/6/6", "5 more crystals for Shadow Step", 0, 5),
        ("1/0/14/14", "1 more crystal for Shadow Step", 4, 5),
        ("8/8/6/12", "3 more speed crystals for 2 actions a turn", 12, 15),
        ("10/10/29/30", "1 more magic crystal for 5 skill uses a session", 14, 15),
    ],
)
def test_the_nearest_unlock(ratings, words, filled, sockets):
    milestone = next_milestone(Ratings.parse(ratings), ABILITIES)
    assert (str(milestone), sum(milestone.sockets), len(milestone.sockets)) == (words, filled, sockets)


@pytest.mark.parametrize(
    ("before", "after", "names"),
    [
        ("5/5/5/5", "6/6/6/6", []),
        ("6/6/6/6", "7/6/6/6", ["Frost Arrow"]),
        ("7/6/6/6", "8/6/6/6", []),
        ("6/6/6/6", "8/8/8/8", ["Frost Arrow", "Shadow Step"]),
        ("1/0/14/14", "1/0/15/15", ["Shadow Step", "2 actions a turn", "4 skill uses a session"]),
        ("2/2/14/2", "2/2/15/2", []),
    ],
)
def test_what_crystals_unlock(before, after, names):
    unlocks = unlocks_between(Ratings.parse(before), Ratings.parse(after), ABILITIES)
    assert [unlock.name for unlock in unlocks] == names
