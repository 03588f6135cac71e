"""Games saved by each release still load and play on. The files in saves/ are never made again."""

from pathlib import Path

import pytest

from goblin_wars.bots.players import bot
from goblin_wars.rules import ENGINE
from goblin_wars.screen.narration import narrate
from tabletop.simulation import play_games
from tests.goblin_wars.specimen import check
from tests.kept import lost

SAVES = Path(__file__).parent / "saves"


@pytest.mark.parametrize(("phase", "decider"), [("pay", 0), ("losses", 0), ("stake", 0)])
def test_a_game_saved_in_the_first_format_plays_on(phase, decider):
    state = ENGINE.load_state((SAVES / f"format-1-{phase}.json").read_text("utf-8"))
    assert (state.phase, ENGINE.decider(state)) == (phase, decider)
    (end,) = play_games(ENGINE, lambda dice: state, [bot, bot], games=1, seed=1)
    check(end)


def test_a_game_in_which_a_leader_was_spared_is_told_and_plays_on():
    saved, told = ((SAVES / f"spared-{part}.json").read_text("utf-8") for part in ("state", "events"))
    state, events = ENGINE.load_state(saved), ENGINE.load_events(told)
    assert lost(saved, {"format": 1, "state": state}) == lost(told, events) == []
    assert (
        "Ada had nobody left in the fight"
        in narrate(events, ENGINE.view(state, None), ["Ada", "Pip", "Snag"])[-1]
    )
    (end,) = play_games(ENGINE, lambda dice: state, [bot] * 3, games=1, seed=1)
    check(end)
