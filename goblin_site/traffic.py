"""Which threads serve which request, so that nothing stalls a battle.

Each kind of slow work has a lane of its own, where a rush of it delays only itself. Python runs one thread
at a time and SQLite one writer, so the other lanes also stand aside while a move is being made.
"""

import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from django.db import connection
from django.urls import Resolver404, ResolverMatch, URLResolver, get_resolver

from tabletop.live.lanes import Lane

LIVE = Lane("live", threads=4)
PAGES = Lane("pages", threads=6)
# A room that reconnects all at once queues here, and not in front of anything else.
ADMISSIONS = Lane("admissions", threads=2)
# Hashing a password takes a whole core, and one core is left for everything else.
PASSWORDS = Lane("passwords", threads=min(3, max(1, (os.cpu_count() or 2) - 1)))
# A hall's answers take turns at one row anyway, and a battle then has only one of them to wait for.
ANSWERS = Lane("answers", threads=1)
PICTURES = Lane("pictures", threads=1)
# These wait for a mail server, a sign-in provider and a simulation, any of which may hang.
MAIL = Lane("mail", threads=2)
CAMPUS = Lane("campus", threads=3)
FORECASTS = Lane("forecasts", threads=2)
# A frozen database holds every thread that asks it anything, so the health check has its own.
HEALTH = Lane("health", threads=1)

ROUTES = {
    **dict.fromkeys(("battle_hero", "battle_bend", "battle_fighter", "table_board"), LIVE),
    **dict.fromkeys(("openid_connect_login", "openid_connect_callback"), CAMPUS),
    **dict.fromkeys(("battle_forecast", "setup_forecast", "setup_fit"), FORECASTS),
    "healthz": HEALTH,
}
POSTED_ROUTES = {
    **dict.fromkeys(("discussion_answer", "discussion_upvote"), ANSWERS),
    **dict.fromkeys(("discussion_lead", "discussion_moderate"), LIVE),
    **dict.fromkeys(("table_move", "session_step", "battle_setup", "hall_order", "hall_person"), LIVE),
    **dict.fromkeys(
        ("account_login", "admin:login", "join_workshop", "invitation", "first_admin"), PASSWORDS
    ),
    **dict.fromkeys(("sign_in_link", "change_password", "change_address", "account_delete"), PASSWORDS),
    **dict.fromkeys(("forgotten_password", "send_confirmation", "send_invitations"), MAIL),
    **dict.fromkeys(("invite_person", "renew_invitation", "roster_import"), MAIL),
}
# A form with a file that is larger than this probably holds a picture.
PICTURE_BYTES = 100_000
# A request stands aside for this long at most each time, so that a busy hall cannot starve it.
PATIENCE_SECONDS = 0.3
# So many requests within this time are a rush, behind which a move may be waiting to be read.
RUSH_REQUESTS, RUSH_SECONDS = 8, 0.05


@lru_cache(maxsize=256)
def route_of(path: str, routes: URLResolver) -> ResolverMatch:
    """A room keeps asking for the same few addresses, and finding one means trying hundreds of routes."""
    return routes.resolve(path)


def lane_for(scope: dict[str, Any], body_bytes: int) -> Lane:
    headers = dict(scope["headers"])
    if headers.get(b"accept") == b"text/event-stream":
        return ADMISSIONS
    try:
        match = route_of(scope["path"], get_resolver())
    except Resolver404:
        return PAGES
    if lane := ROUTES.get(match.view_name):
        return lane
    if scope["method"] != "POST":
        return PICTURES if match.view_name == "submission_picture" else PAGES
    if body_bytes > PICTURE_BYTES and headers.get(b"content-type", b"").startswith(b"multipart/"):
        return PICTURES
    return LIVE if "battle_id" in match.kwargs else POSTED_ROUTES.get(match.view_name, PAGES)


class RightOfWay:
    def __init__(self) -> None:
        self.moves = 0
        self.clear = threading.Event()
        self.clear.set()
        self.arrivals = deque([-math.inf], RUSH_REQUESTS)

    def note_arrival(self) -> None:
        self.arrivals.append(time.monotonic())

    def let_a_rush_in(self) -> None:
        """The event loop reads a hall's requests far sooner when no page is competing with it."""
        until = time.monotonic() + PATIENCE_SECONDS
        while (now := time.monotonic()) < until and now - self.arrivals[0] < RUSH_SECONDS:
            time.sleep(RUSH_SECONDS / 2)

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Only the event loop calls this, so the count needs no lock."""
        self.moves += 1
        self.clear.clear()
        try:
            yield
        finally:
            self.moves -= 1
            if not self.moves:
                self.clear.set()

    def give_way(self, execute: Callable[..., Any], *query: Any) -> Any:
        """Wraps each query. A transaction carries on, since the move may be waiting for its locks."""
        if not connection.in_atomic_block:
            self.let_a_rush_in()
            self.clear.wait(PATIENCE_SECONDS)
        return execute(*query)


RIGHT_OF_WAY = RightOfWay()
