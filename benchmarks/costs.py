"""What a piece of work costs in CPU time and in memory."""

import time
import tracemalloc
from collections.abc import Callable
from typing import NamedTuple


class Cost(NamedTuple):
    outcome: str
    cpu_seconds: float
    # The most that Python had allocated at once.
    peak_mb: float


def cost_of(work: Callable[[], str]) -> Cost:
    """The work is done twice, because tracing its memory slows it."""
    began = time.process_time()
    outcome = work()
    seconds = time.process_time() - began
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Cost(outcome, seconds, peak / 2**20)
