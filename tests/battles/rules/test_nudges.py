import pytest

from battles.rules import Group, bends
from battles.rules.events import Hint
from battles.rules.nudges import Nudge, give_hint, nudge
from battles.rules.state import NudgeKind
from tabletop.engine import IllegalMove
from tests.battles.rules.table import fight, foe, hero

ANA, BEN, TROLL, IMP = range(4)


@pytest.fixture
def table():
    return fight([hero("Ana"), hero("Ben")], [foe("Troll"), foe("Imp")])


@pytest.mark.parametrize(
    ("what", "line"),
    [
        (
            Nudge(NudgeKind.REINFORCEMENTS, arriving=Group(foe("Rat"), 2)),
            "Reinforcements arrive. Rat 1 and Rat 2 enter the battle.",
        ),
        (Nudge(NudgeKind.FLEES, (IMP,)), "A foe flees. Imp leaves the battle."),
        (Nudge(NudgeKind.TIRES, (TROLL,), attack=-9), "A foe tires. Troll’s attack goes from 5 to 0."),
        (
            Nudge(NudgeKind.TIRES, (TROLL, IMP), attack=-1),
            "Foes tire. Troll’s attack goes from 5 to 4. Imp’s attack goes from 5 to 4.",
        ),
        (
            Nudge(NudgeKind.CRACKS, (TROLL,), defense=-2, health=-40),
            "A foe’s armour cracks. Troll’s defense goes from 5 to 3. Troll’s health goes from 100 to 60.",
        ),
        (Nudge(NudgeKind.ENRAGED, (IMP,), attack=4), "A foe is enraged. Imp’s attack goes from 5 to 9."),
    ],
)
def test_a_nudge_tells_everything_that_it_changes(table, what, line):
    table.bend(nudge, what, "Meanwhile.")
    assert table.log == [line]
    assert table.events[0].story == "Meanwhile."
    assert table.battle.nudges == (what.kind,)


def test_breath_stops_at_full_health_and_ends_being_bloodied(table):
    table.bend(bends.set_health, "Ana", 20)
    table.bend(bends.set_health, "Ben", 35)
    table.bend(nudge, Nudge(NudgeKind.BREATH, (ANA, BEN), health=10))
    assert (table["Ana"].health, table["Ben"].health, table["Ana"].bloodied) == (30, 40, False)


def test_only_the_fallen_are_helped_up(table):
    helping = Nudge(NudgeKind.HELPED_UP, (BEN,), health=12)
    with pytest.raises(IllegalMove, match="no longer fits"):
        table.bend(nudge, helping)
    table.bend(bends.set_health, "Ben", 0)
    table.bend(nudge, helping)
    assert (table["Ben"].health, table["Ben"].bloodied) == (12, True)


def test_a_nudge_never_wins_the_battle(table):
    with pytest.raises(IllegalMove, match="no longer fits"):
        table.bend(nudge, Nudge(NudgeKind.FLEES, (TROLL, IMP)))
    table.bend(nudge, Nudge(NudgeKind.CRACKS, (TROLL, IMP), health=-500))
    assert (table["Troll"].health, table["Imp"].health, table.battle.result) == (1, 1, None)


def test_the_turn_passes_on_when_the_acting_foe_flees(table):
    table.end_turns(2)
    table.bend(nudge, Nudge(NudgeKind.FLEES, (TROLL,)))
    assert table.acting == "Imp"


def test_a_battle_has_four_nudges_at_most_and_a_hint_is_not_one(table):
    enraging = Nudge(NudgeKind.ENRAGED, (IMP,), attack=1)
    table.bend(give_hint, Hint.GANG_UP)
    assert table.log[0].startswith("Hint: A wounded foe hits as hard")
    for _ in range(4):
        table.bend(nudge, enraging)
    with pytest.raises(IllegalMove, match="4 nudges at most"):
        table.bend(nudge, enraging)
