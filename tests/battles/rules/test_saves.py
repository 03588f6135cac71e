"""Battles saved by each released format must always load. Never regenerate these files."""

import json
from pathlib import Path
from typing import get_args

from battles.rules import ENGINE, Event
from battles.rules.events import GotUp, Helped, Hinted, Nudged
from battles.wording.sentences import sentence
from tabletop.dice import GivenDice
from tabletop.engine import Move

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
