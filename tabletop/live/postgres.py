"""How workers on one PostgreSQL database hear of each other's changes."""

import logging
import secrets
import threading
from collections.abc import Callable
from typing import Any

from django.db import connection

logger = logging.getLogger(__name__)

CHANNEL = "goblin_live"
# Lets a worker pass over its own notices, which it has already acted on.
WORKER = secrets.token_hex(6)
# Without these, a database that vanished without a word would be waited on for hours.
KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 2}


def notify(address: str) -> None:
    """PostgreSQL delivers this with the commit, so a crash cannot part the two."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{WORKER} {address}"])


def listen(changed: Callable[[str | None], None], stop: threading.Event) -> None:
    """Pass on other workers' notices until told to stop, outliving any restart of the database."""
    import psycopg  # An optional extra.

    connected = True
    while not stop.is_set():
        try:
            parameters: dict[str, Any] = KEEPALIVES | connection.get_connection_params()
            with psycopg.connect(**parameters, autocommit=True) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                connected = True
                # Anything may have happened while nobody was listening.
                changed(None)
                while not stop.is_set():
                    for notice in listener.notifies(timeout=0.5):
                        worker, _, address = notice.payload.partition(" ")
                        if worker != WORKER:
                            changed(address)
        except psycopg.Error as error:
            if connected:
                logger.warning("Live updates lost the database, and will keep trying: %s", error)
            connected = False
            stop.wait(0.5)
