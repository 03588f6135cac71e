"""Which of a topic's three endings a session's battles have earned."""

from collections.abc import Iterable

from battles.models import Battle
from battles.rules import Result
from workshops.models import Topic


def last_results(battles: Iterable[Battle]) -> list[str]:
    """The result of each party's last battle. It is empty for one that is still being fought."""
    in_order = sorted(battles, key=lambda battle: battle.pk)
    return list({battle.projector_id: battle.result for battle in in_order}.values())


def shared_result(battles: Iterable[Battle]) -> Result:
    """One win is enough, and a loss takes them all. A battle left unfinished counts as called time."""
    results = set(last_results(battles))
    if Result.WON in results:
        return Result.WON
    return Result.LOST if results == {Result.LOST} else Result.TIME


def ending_of(topic: Topic, result: Result) -> str:
    """In Markdown."""
    return {Result.WON: topic.story_win, Result.LOST: topic.story_loss, Result.TIME: topic.story_time}[result]
