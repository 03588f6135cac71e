"""Judging whether a write was kept whole, and once. It needs no site."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from benchmarks.room import Post

# A request that is sent again is told that it is stale, which also says that it has been dealt with.
ACKNOWLEDGED = (200, 302, 409)


class Found(StrEnum):
    NOTHING = "nothing"
    HALF_DONE = "half done"
    WHOLE = "whole"
    TWICE = "twice"


@dataclass(eq=False)
class Write:
    post: "Post"
    # A count of each thing that the write leaves in the database: all are 0 before it, and 1 after it.
    traces: Callable[[], Sequence[int]]
    # The addresses that should each get one message because of it.
    mails: Sequence[str] = ()

    def found(self) -> Found:
        counts = set(self.traces())
        if max(counts) > 1:
            return Found.TWICE
        return Found.WHOLE if counts == {1} else Found.NOTHING if counts == {0} else Found.HALF_DONE


def mail_faults(
    owed: Iterable[str], received: Iterable[str], cut_short: Iterable[str] = ()
) -> dict[str, int]:
    """An address is owed one message, and may get one more for each sending that was `cut_short`."""
    wanted, got, excused = Counter(owed), Counter(received), Counter(cut_short)
    return {"mail_lost": (wanted - got).total(), "mailed_twice": (got - wanted - excused).total()}
