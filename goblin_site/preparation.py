"""Brings a data folder up to this release: the tables first, then any starter content that is missing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

import battles.starter
import characters.starter
import goblin_rush.starter
import goblin_wars.starter

PREPARATION_LOCK = 0x60B11


def prepare_site() -> Path | None:
    """Returns where the database was copied before it was migrated, if it was."""
    with _one_machine_at_a_time():
        copy = migrate()
        install_starter_content()
    return copy


def migrate() -> Path | None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return None
    has_tables = bool(executor.loader.applied_migrations)
    copy = _copy_database() if has_tables and connection.vendor == "sqlite" else None
    call_command("migrate", verbosity=0, interactive=False)
    return copy


def install_starter_content() -> None:
    characters.starter.install()
    battles.starter.install()
    goblin_wars.starter.install()
    goblin_rush.starter.install()


def reach_database() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CommandError(f"The database cannot be opened: {error}") from error


@contextmanager
def only_server() -> Iterator[None]:
    """Two servers on one SQLite file would not hear of each other's moves. The lock ends with the process."""
    if connection.vendor != "sqlite":
        yield
        return
    with closing(sqlite3.connect(settings.DATA_DIR / "serve.lock", timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise CommandError(
                f"Another GOBLIN is already serving the data in {settings.DATA_DIR}. "
                "Stop that one, or give this one another GOBLIN_DATA_DIR."
            ) from error
        yield


def _copy_database() -> Path:
    path = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    # SQLite's own backup, because a plain copy would miss what is still in the write-ahead log.
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path


@contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    reach_database()
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [PREPARATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [PREPARATION_LOCK])
