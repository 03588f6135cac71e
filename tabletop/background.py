"""Heavy thinking, in processes of low priority, so that it never slows a live game.

    move = BOTS.submit(choose_move, view, seed).result()

The function and its arguments are pickled, and run where Django is not set up: plain rules only.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

T = TypeVar("T")


class Thinkers:
    """A pool that starts on first use, and again if one of its processes was killed."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.pool: ProcessPoolExecutor | None = None

    def submit(self, work: Callable[..., T], *args: Any) -> Future[T]:
        with self.lock:
            if self.pool:
                try:
                    return self.pool.submit(work, *args)
                except BrokenProcessPool:
                    pass
            # One core is left for the server. Forking a process that has threads is unsafe.
            size = min(4, max(1, (os.cpu_count() or 2) - 1))
            self.pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _step_back)
            return self.pool.submit(work, *args)


# Apart, so that a long fit never keeps a bot waiting.
BOTS = Thinkers()
FORECASTS = Thinkers()


def stop() -> None:
    """Drop all thinking at once, when the server stops."""
    for process in multiprocessing.active_children():
        process.terminate()


def _step_back() -> None:
    if sys.platform == "win32":
        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
