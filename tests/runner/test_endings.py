"""Which ending several parties share."""

from datetime import timedelta

import pytest
from django.utils import timezone

from battles.models import Battle
from battles.rules import Result
from battles.screens.endings import shared_result
from discussions.keeping.record import record_of
from runner.models import Scene, SessionRun
from runner.running import ending_for
from runner.story_so_far import story_so_far
from tests.battles.playing import finish, start
from tests.discussions.held import hold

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


def endings_told(cast):
    SessionRun.objects.update(scene=Scene.WRAP_UP)
    return record_of(cast.session).ending, story_so_far(cast.workshop)


def test_a_battle_fought_for_fun_days_later_changes_no_ending(cast):
    hold(cast)
    later = start(cast, session=cast.session)
    finish(later, Result.LOST)
    Battle.objects.filter(pk=later.pk).update(started_at=timezone.now() + timedelta(days=2))
    assert endings_told(cast) == ("They won.", "They won.")


def test_a_result_that_was_declared_before_any_blow_is_the_ending(cast):
    hold(cast)
    finish(start(cast, session=cast.session), Result.LOST)
    assert endings_told(cast) == ("They lost.", "They lost.")
