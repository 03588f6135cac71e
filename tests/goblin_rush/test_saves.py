"""Games saved by each release must load and play on. The files in saves/ are never regenerated."""

from pathlib import Path

from goblin_rush.bots.simple import easy
from goblin_rush.rules import ENGINE
from goblin_rush.screen.narration import narrate
from tabletop.simulation import play_games

SAVES = Path(__file__).parent / "saves"


def test_format_1():
    state = ENGINE.load_state((SAVES / "format-1-state.json").read_text(encoding="utf-8"))
    events = ENGINE.load_events((SAVES / "format-1-events.json").read_text(encoding="utf-8"))
    assert (state.turns, state.total(0), state.total(1)) == (42, 10, 9)
    assert len(set(narrate(events, ENGINE.view(state, None), ["Ada", "Pip"]))) == 19
    (final,) = play_games(ENGINE, lambda dice: state, [easy, easy], games=1, seed=1)
    assert final.outcome and final.turns > state.turns
