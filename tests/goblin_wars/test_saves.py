"""Games saved by each release still load and play on. The files in saves/ are never made again."""

from pathlib import Path

import pytest

from goblin_wars.bots.players import bot
from goblin_wars.rules import ENGINE
from tabletop.simulation import play_games
from tests.goblin_wars.specimen import check


@pytest.mark.parametrize(("phase", "decider"), [("pay", 0), ("losses", 0), ("stake", 0)])
def test_a_game_saved_in_the_first_format_plays_on(phase, decider):
    state = ENGINE.load_state((Path(__file__).parent / f"saves/format-1-{phase}.json").read_text("utf-8"))
    assert (state.phase, ENGINE.decider(state)) == (phase, decider)
    (end,) = play_games(ENGINE, lambda dice: state, [bot, bot], games=1, seed=1)
    check(end)
