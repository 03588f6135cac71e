"""Clearing away what nobody will come back for, so that years of use do not fill the disk."""

import asyncio
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from tabletop.live.lanes import Lane
from tabletop.models import Table

LANE = Lane("housekeeping", threads=1)
# A laptop's site may never run for a whole day, so the first round comes soon after it starts.
FIRST_SECONDS, EVERY_SECONDS = 60, 24 * 3600
TABLE_WAITS = timedelta(days=30)


def tidy() -> None:
    SessionStore.clear_expired()
    Table.objects.filter(game=None, changed_at__lt=timezone.now() - TABLE_WAITS).delete()


async def keep_tidy() -> None:
    await asyncio.sleep(FIRST_SECONDS)
    while True:
        LANE.start(tidy)
        await asyncio.sleep(EVERY_SECONDS)
