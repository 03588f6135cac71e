"""How a table changes: under a lock, telling its screens, and by itself when a bot is to play.

The stream carries no part of the game, only a version. Each screen then fetches what it alone may see.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.utils import timezone

from tabletop import steps
from tabletop.background import BOTS
from tabletop.live import Feed, Update
from tabletop.models.tables import Pace, Table
from tabletop.steps import StaleStep
from tabletop.tables.people import SIGNS_APART, Visit, host_is_gone, host_unseen_for, is_overdue
from tabletop.tables.play import make_move, play_ahead, record_moves

SECONDS_BEFORE_A_BOT_MOVES = {Pace.SLOW: 3.5, Pace.STEADY: 1.5, Pace.QUICK: 0.3}


@contextmanager
def changing(table_id: int) -> Iterator[Table]:
    """Holds the table. If the block raises, nothing is changed and no screen is told."""
    with transaction.atomic():
        table = Table.objects.select_for_update().filter(pk=table_id).first()
        if table is None:
            raise StaleStep
        yield table
        if table.pk is not None:
            table.version += 1
            table.changed_at = timezone.now()
            table.save()
        TABLES.publish(table_id)


def see_host(visit: Visit) -> None:
    """If this is the host, they are still here. Screens are told only if they had been given up."""
    table = visit.table
    if visit.is_host and host_unseen_for(table) > SIGNS_APART:
        was_gone, table.host_seen_at = host_is_gone(table), timezone.now()
        Table.objects.filter(pk=table.pk).update(host_seen_at=table.host_seen_at)
        if was_gone:
            TABLES.publish(table.pk)


def screen_version(table: Table) -> str:
    """Differs whenever a screen might. Waiting, and a deleted account, change a table without a version."""
    people = sum(seat.is_person for seat in table.players)
    return f"{table.version}-{people}-{host_is_gone(table):d}{is_overdue(table):d}"


def draw(table_id: int) -> Update | None:
    table = Table.objects.filter(pk=table_id).first()
    if table is None:
        return None
    seat = table.deciding_seat
    pause = SECONDS_BEFORE_A_BOT_MOVES[Pace(table.pace)] if seat and seat.is_automatic else None
    if table.skipping and pause is not None:
        pause = 0
    return Update(table.version, "", private_versions={"*": screen_version(table)}, advance_after=pause)


def move_bot(table_id: int, version: str) -> None:
    table = Table.objects.filter(pk=table_id, version=int(version)).first()
    seat = table.deciding_seat if table else None
    if table is None or table.game_id is None or table.decider is None or not (seat and seat.is_automatic):
        return
    engine = table.rules.engine
    state = engine.load_state(steps.latest(table.game_id).state)
    if table.skipping:
        moves = play_ahead(table, state)
        with suppress(StaleStep), _unchanged(table) as held:
            record_moves(held, moves)
        return
    view, choices = engine.view(state, table.decider), engine.choices(state)
    # The bot thinks with no lock held, so the table may have moved on by the time it answers.
    move = BOTS.submit(table.rules.bot(seat.bot).decide, view, choices, random.Random()).result()
    with suppress(StaleStep), _unchanged(table) as held:
        make_move(held, table.decider, move, seen=None)


@contextmanager
def _unchanged(table: Table) -> Iterator[Table]:
    with changing(table.pk) as held:
        if held.version != table.version:
            raise StaleStep
        yield held


TABLES = Feed("table", render=draw, advance=move_bot)
