"""Which ending several parties share."""

import pytest

from battles.models import Battle
from battles.screens.endings import shared_result
from runner.running import ending_for

UNFINISHED = ""


def fought(*results):
    """Each is a party's number and its result, oldest first. They come back newest first, as rows do."""
    battles = [
        Battle(pk=pk, projector_id=party, result=result) for pk, (party, result) in enumerate(results, 1)
    ]
    return battles[::-1]


@pytest.mark.parametrize(
    ("results", "in_the_room", "afterwards"),
    [
        ([(1, "lost"), (2, "won")], "win", "won"),
        ([(1, "lost"), (2, "time")], "time", "time"),
        ([(1, "lost"), (2, "lost")], "loss", "lost"),
        ([(1, "won"), (1, "lost")], "loss", "lost"),
        ([(1, "won"), (2, UNFINISHED)], None, "won"),
        ([(1, "lost"), (2, UNFINISHED)], None, "time"),
        ([], None, "time"),
    ],
)
def test_one_win_is_enough_and_the_room_waits_for_every_party(results, in_the_room, afterwards):
    assert ending_for(fought(*results)) == in_the_room
    assert shared_result(fought(*results)) == afterwards
