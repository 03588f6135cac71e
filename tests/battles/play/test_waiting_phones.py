"""A waiting phone fetches its buttons only when its version changes, so nothing else may change them."""

from random import Random

import pytest

from battles.models import Battle
from battles.play import bending, moves, plans
from battles.rules import ENGINE
from battles.rules.planning import at_turn_of
from battles.screens import phone
from battles.screens.board import board_of
from battles.screens.phone_controls import controls_for
from tests.battles.playing import start
from tests.browser.stage import Troupe


def buttons(controls, fallen):
    """As the phone shows them: it takes a fallen foe's button away by itself."""
    if controls is None:
        return None
    ways = [
        (
            option.name,
            option.ticks,
            [(t.value, t.expect) for t in option.targets if t.fighter.id not in fallen],
        )
        for option in (way.option for way in controls.ways)
    ]
    return controls.plan, controls.trouble, ways


@pytest.mark.slow
@pytest.mark.parametrize("chapter", [1, 4])
def test_buttons_that_were_not_fetched_again_are_still_right(db, chapter, monkeypatch):
    chance, troupe = Random(chapter), Troupe(6, crystals=5)
    monkeypatch.setattr("battles.play.dice.RandomDice.roll", lambda _, sides, *__: chance.randint(1, sides))
    encounter = troupe.sessions[chapter].topic.encounters.first()
    battle = start(troupe, troupe.party, encounter=encounter)
    fetched, spared = {}, 0
    for turn in range(50):
        board = board_of(Battle.objects.get(pk=battle.pk))
        if board.view.result:
            break
        versions = phone.update(battle.pk).private_versions
        fallen = {foe.id for foe in board.view.foes if foe.down}
        for hero in board.view.heroes:
            version, controls = versions[str(hero.ref)], controls_for(board, hero)
            if hero.id in fetched and fetched[hero.id][0] == version:
                assert buttons(fetched[hero.id][1], fallen) == buttons(controls, fallen)
                spared += 1
            else:
                fetched[hero.id] = version, controls
        planner = chance.choice(board.state.side(hero=True))
        choices = [each for each in ENGINE.choices(at_turn_of(board.state, planner.id)) if each.kind != "end"]
        plans.set_plan(battle, planner.ref, chance.choice(choices).random_move(chance))
        if turn % 9 == 8:
            bending.undo(battle, None)
        else:
            moves.play(battle, None)
    assert spared > 20
