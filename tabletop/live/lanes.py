import asyncio
import contextvars
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import close_old_connections

T = TypeVar("T")
LANES: list["Lane"] = []


class Lane:
    """A fixed few threads for one kind of database work. A rush of one kind delays no other kind."""

    def __init__(self, name: str, threads: int) -> None:
        self.name, self.threads = name, threads
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        LANES.append(self)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.pool, _run_clean, work, args)

    def start(self, work: Callable[..., object], *args: Any) -> None:
        """For work that nobody waits for. A failure is logged."""
        self.pool.submit(_run_clean, work, args).add_done_callback(_log_failure)


def _log_failure(done: Future[Any]) -> None:
    if not done.cancelled() and (error := done.exception()):
        logging.getLogger(__name__).error("Work in the background failed.", exc_info=error)


def finish_work() -> None:
    """Let what has begun reach the database before the server stops, and drop what has not."""
    for lane in LANES:
        lane.pool.shutdown(cancel_futures=True)
        lane.pool = ThreadPoolExecutor(lane.threads, thread_name_prefix=lane.name)


def _run_clean(work: Callable[..., T], args: tuple[Any, ...]) -> T:
    try:
        # A new context, or one job's time zone would stay behind for the thread's next.
        return contextvars.Context().run(work, *args)
    finally:
        close_old_connections()
