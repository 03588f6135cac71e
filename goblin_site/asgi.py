"""The application that uvicorn runs: static files, then Django, with the live hub beside them."""

import asyncio
import gc
import os
import signal
import sys
import threading
from types import FrameType

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "goblin_site.settings")
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402
from django.template.loader import get_template  # noqa: E402
from django.urls import get_resolver  # noqa: E402

from goblin_site import housekeeping, postman, static_files  # noqa: E402
from goblin_site.handler import Handler, Receive, Scope, Send  # noqa: E402
from tabletop import background  # noqa: E402
from tabletop.live import lanes, postgres  # noqa: E402
from tabletop.live.hub import HUB  # noqa: E402

site = Handler()
# A move gives up Python's lock at every query, and by default waits 5 ms to get it back from a busy page.
SWITCH_SECONDS = 0.001


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await site(scope, receive, send)
    elif scope["type"] == "lifespan":
        await _lifespan(receive, send)


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    # Importing every view now spares the first visitor the wait.
    get_resolver().reverse_dict  # noqa: B018
    static_files.edition()
    _compile_live_templates()
    # What is loaded by now lives for ever, so the collector need not walk it in the middle of a move.
    gc.freeze()
    sys.setswitchinterval(SWITCH_SECONDS)
    HUB.open()
    tidying = asyncio.create_task(housekeeping.keep_tidy())
    stop = threading.Event()
    delivering = asyncio.create_task(postman.keep_delivering(stop))
    if connection.vendor == "postgresql":
        threading.Thread(target=postgres.listen, args=(HUB.changed, stop), daemon=True).start()
    if threading.current_thread() is threading.main_thread():
        _end_streams_on(signal.SIGINT)
        _end_streams_on(signal.SIGTERM)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    tidying.cancel()
    delivering.cancel()
    stop.set()
    background.stop()
    lanes.finish_work()
    await send({"type": "lifespan.shutdown.complete"})


def _compile_live_templates() -> None:
    """Or the first hall to go to battle would have six threads compiling them at once, in a move's way."""
    folder = settings.BASE_DIR / "templates"
    for pattern in ("*.html", "battles/**/*.html", "runner/phone/*.html"):
        for path in folder.glob(pattern):
            get_template(path.relative_to(folder).as_posix())


def _end_streams_on(number: signal.Signals) -> None:
    """uvicorn waits for open responses before it tells the application to stop, and a stream never ends."""
    uvicorns = signal.getsignal(number)

    def handle(received: int, frame: FrameType | None) -> None:
        HUB.close()
        background.stop()
        if callable(uvicorns):
            uvicorns(received, frame)

    signal.signal(number, handle)
