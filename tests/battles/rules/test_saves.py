"""Battles saved by each released format must always load. Never regenerate these files."""

import json
from pathlib import Path
from random import Random
from typing import get_args

from battles.rules import ENGINE, Event
from battles.rules.events import GotUp, Helped, Hint, Hinted, Nudged
from battles.rules.state import NudgeKind
from battles.rules.tactics import Tactic, suggest
from battles.wording.sentences import sentence
from tabletop.dice import GivenDice, RandomDice
from tabletop.engine import Move
from tests.kept import lost

SAVES = Path(__file__).parent / "saves"


def test_a_format_1_battle_plays_on_with_its_frost_bonus_reroll_and_wave():
    battle = ENGINE.load_state((SAVES / "format-1-state.json").read_text(encoding="utf-8"))
    _, events = ENGINE.apply(battle, Move("attack", (4, 1)), GivenDice([1, 12]))
    assert events[0].blows[0].damage == 23
    assert [(wave.round, wave.story) for _, wave in battle.waiting_waves()] == [(4, "A rumble.")]


def test_a_format_1_boss_is_a_boss_whether_or_not_it_has_entered():
    saved = json.loads((SAVES / "format-1-state.json").read_text(encoding="utf-8"))
    state = saved["state"]
    state["fighters"][0]["kind"] = state["fighters"][-1]["kind"] = "Boss"
    state["waves"][-1]["groups"][0]["foe"]["kind"] = "Boss"
    battle = ENGINE.load_state(json.dumps(saved))
    assert [fighter for fighter in battle.fighters if fighter.boss] == battle.fighters[-1:]
    assert [wave.groups[0].foe.boss for wave in battle.waves][-2:] == [False, True]


def test_every_kind_of_format_1_event_can_still_be_told():
    events = ENGINE.load_events((SAVES / "format-1-events.json").read_text(encoding="utf-8"))
    added_since = {Helped, GotUp, Nudged, Hinted}
    assert {type(event) for event in events} == set(get_args(Event)) - added_since
    assert "Ana uses Frost Arrow on Goblin: 7 against 5: Goblin is frozen." in map(sentence, events)


def test_a_format_2_battle_plays_on_with_its_boss_help_nudge_and_second_chance():
    saved = (SAVES / "format-2-state.json").read_text(encoding="utf-8")
    battle = ENGINE.load_state(saved)
    assert lost(saved, {"format": 2, "state": battle}) == []
    assert battle.nudges == (NudgeKind.TIRES,) and battle.fighters[battle.acting].helped
    assert [fighter.name for fighter in battle.fighters if fighter.boss] == ["Sample Boss"]
    assert sum(fighter.got_up for fighter in battle.fighters) == 1
    dice, chance = RandomDice(1), Random(1)
    while not battle.result:
        battle, _ = ENGINE.apply(battle, suggest(battle, Tactic.SPREAD, chance), dice)
    assert not any(fighter.helped for fighter in battle.side(hero=True))


def test_every_nudge_hint_and_new_kind_of_format_2_event_can_still_be_told():
    saved = (SAVES / "format-2-events.json").read_text(encoding="utf-8")
    events = ENGINE.load_events(saved)
    assert lost(saved, events) == []
    assert {type(event) for event in events} == {Helped, GotUp, Nudged, Hinted}
    assert {event.nudge for event in events if isinstance(event, Nudged)} == set(NudgeKind)
    assert {event.hint for event in events if isinstance(event, Hinted)} == set(Hint)
    assert all(map(sentence, events))
