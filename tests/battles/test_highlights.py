"""A battle between Ash (0), Birch (1) and a boss (2), retold from its events."""

from types import SimpleNamespace

import pytest

from battles.play.log import Action, Entry
from battles.rules import Result
from battles.rules import events as e
from battles.screens.cues import cues_of, on_show
from battles.screens.highlights import highlights, most_telling
from battles.screens.notices import aside_of

FIGHTERS = [
    SimpleNamespace(
        id=n, name=name, card_name=name, hero=n < 2, boss=n == 2, art="", health=1, full_health=40
    )
    for n, name in enumerate(["Ash", "Birch", "Troll"])
]
ASH, BIRCH, TROLL = (e.Who(fighter.id, fighter.name) for fighter in FIGHTERS)


def blow(actor, target, damage, left):
    return e.Struck(actor, "", e.Score(damage), (e.Blow(target, e.Score(0), damage, left),))


def step(*events, number=1, kind="attack", undone=False):
    return Entry(number, Action(kind), events, undone)


@pytest.fixture
def told():
    steps = [
        step(e.RoundBegan(1), e.WaveEntered((TROLL,), "", "start")),
        step(blow(BIRCH, TROLL, 39, 1), undone=True),
        step(blow(ASH, TROLL, 5, 35)),
        step(blow(TROLL, ASH, 36, 4), e.RoundBegan(2)),
        step(blow(BIRCH, TROLL, 30, 5)),
        step(blow(TROLL, BIRCH, 40, 0)),
        step(blow(ASH, TROLL, 5, 0), e.Ended(Result.WON)),
    ]
    return highlights(steps[::-1], FIGHTERS)


def test_it_is_told_in_order_without_what_was_undone(told):
    assert [(each.round, each.text) for each in told] == [
        (1, "The party faced Troll."),
        (1, "Ash was down to 4 health, and lived to tell of it."),
        (2, "Birch hit Troll for 30."),
        (2, "Troll knocked Birch down."),
        (2, "Ash brought down Troll, and the field was won."),
    ]


def test_a_short_telling_keeps_the_beginning_and_the_end(told):
    assert [each.title for each in most_telling(told, 3)] == [
        "It began",
        "The mightiest blow",
        "The last blow",
    ]


@pytest.mark.parametrize(
    "ending",
    [
        [step(blow(TROLL, ASH, 5, 35)), step(e.FighterBent(TROLL, "withdrawn"), e.Ended(Result.WON))],
        [step(blow(ASH, TROLL, 5, 35)), step(e.NumberSet(TROLL, "health", 35, 0), e.Ended(Result.WON))],
        [
            step(blow(TROLL, ASH, 40, 0), e.Ended(Result.LOST)),
            step(e.GotUp(ASH, 20)),
            step(blow(ASH, TROLL, 5, 35)),
            step(e.Declared(Result.TIME)),
        ],
    ],
)
def test_there_is_no_last_blow_unless_a_blow_ended_it(ending):
    titles = {each.title for each in highlights(ending[::-1], FIGHTERS)}
    assert not titles & {"The last blow", "The last stand"}


def test_a_blow_is_still_acted_out_when_a_hint_follows_at_once_but_not_after_an_undo():
    log = [
        step(e.Hinted(e.Hint.HEAL), number=3, kind="bend"),
        step(blow(ASH, TROLL, 5, 30), number=2),
        step(blow(BIRCH, TROLL, 5, 35), number=1),
    ]
    assert cues_of(on_show(log)) == [(2, "strike", [2], 0), (3, "hint", [], None)]
    assert on_show([step(number=4, kind="undo"), *log]) == []


def test_the_room_is_told_of_a_lost_turn_but_not_of_everyone_who_regains_1():
    regained = e.Recovered(ASH, "Quiet Faith", (e.Mend(ASH, 1, 5), e.Mend(BIRCH, 1, 5)))
    assert aside_of(step(regained, e.Changed(TROLL, "lost_turn"))) == "Troll is frozen and loses the turn."
