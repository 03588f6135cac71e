"""Brings a data folder up to this release: the tables first, then any starter content that is missing."""

import sqlite3
from collections.abc import Callable, Iterator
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


def prepare_site(say: Callable[[str], object] = lambda line: None) -> Path | None:
    """Returns where the database was copied before it was migrated, if it was."""
    with _one_machine_at_a_time():
        copy = migrate(say)
        install_starter_content()
    return copy


def migrate(say: Callable[[str], object] = lambda line: None) -> Path | None:
    executor = MigrationExecutor(connection)
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    if unknown := sorted(applied.keys() - graph.nodes.keys()):
        raise CommandError(
            f"This site's database is from a newer release (it has the migration {'.'.join(unknown[0])}). "
            "Install that release again, or restore an earlier backup into an empty site."
        )
    if not executor.migration_plan(graph.leaf_nodes()):
        return None
    copy = None
    if applied and connection.vendor == "sqlite":
        _check_database_is_not_in_use()
        copy = _copy_database()
        say(f"The database as it was before this upgrade is kept in {copy}")
    if applied:
        say("Upgrading the database ...")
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
    refusal = (
        f"Another GOBLIN is already serving the data in {settings.DATA_DIR}. "
        "Stop that one, or give this one another GOBLIN_DATA_DIR."
    )
    with _held_alone(settings.DATA_DIR / "serve.lock", "journal_mode=OFF", refusal, timeout=0):
        yield


def _check_database_is_not_in_use() -> None:
    """Release 1.0 takes no serve.lock, and its writes would fail once the tables had changed under it."""
    connection.close()
    refusal = (
        f"The database in {settings.DATA_DIR} needs upgrading, and another program has it open. "
        "Stop the earlier GOBLIN, and then try again. Nothing was changed."
    )
    # Unlike an ordinary write lock, this is refused while anyone else so much as has the file open.
    with _held_alone(connection.settings_dict["NAME"], "locking_mode=EXCLUSIVE", refusal, timeout=1):
        pass
    connection.ensure_connection()


@contextmanager
def _held_alone(path: Path | str, pragma: str, refusal: str, timeout: float) -> Iterator[None]:
    with closing(sqlite3.connect(path, timeout=timeout)) as lock:
        try:
            lock.execute(f"PRAGMA {pragma}")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise CommandError(refusal) from error
        yield


def _copy_database() -> Path:
    path = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    try:
        # SQLite's own backup, because a plain copy would miss what is still in the write-ahead log.
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
    except BaseException:
        # Half a copy must not pass for a way back.
        path.unlink(missing_ok=True)
        raise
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
