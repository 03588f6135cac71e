import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from accounts.models import User
from goblin_site.backups.archive import BackupError, Manifest, stored_models
from goblin_site.backups.reading import Backup, damaged
from tabletop.models import Game
from workshops.models import Workshop

# What zipfile, the decoders and the database raise for bytes that are not what they should be.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, msgspec.DecodeError, ValidationError),
    *(ValueError, TypeError, OverflowError, DataError, IntegrityError),
)


def restore_backup(path: Path) -> Manifest:
    """All or nothing: the tables are rebuilt in one transaction, and a failure removes its uploads."""
    written: list[Path] = []
    try:
        _check_kind(path)
        with zipfile.ZipFile(path) as archive:
            backup = Backup(archive, path.stat().st_size)
            # SQLite changes its tables only with these checks off. They are run by hand below.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _drop_empty_site()
                _load_tables(backup, _build_tables(backup.manifest))
                backup.unpack_uploads(written)
                _migrate_to_today()
            written.clear()
    except DAMAGE as error:
        raise damaged(str(error).splitlines()[0] if str(error) else "it ends too early") from error
    except (OSError, OperationalError) as error:
        raise BackupError(f"The backup could not be restored: {error}.") from error
    finally:
        for upload in written:
            upload.unlink(missing_ok=True)
    return backup.manifest


def _check_kind(path: Path) -> None:
    if not path.is_file():
        raise BackupError(f"There is no file {path}.")
    if zipfile.is_zipfile(path):
        return
    with path.open("rb") as file:
        if file.read(6) == b"SQLite":
            raise BackupError(
                "This is a copy of a database, not a backup. To go back to it, see Upgrading in the manual."
            )
    raise damaged("it is not a zip file, or only part of it was copied")


def _drop_empty_site() -> None:
    """A site that has only been started, and so has only starter content, counts as empty."""
    present = set(connection.introspection.table_names())
    ours = {*connection.introspection.django_table_names(), MigrationRecorder.Migration._meta.db_table}
    for model in (User, Workshop, Game):
        if model._meta.db_table in present and model._base_manager.exists():
            raise BackupError(
                f"This site already has data ({model._meta.verbose_name_plural}). "
                "Set GOBLIN_DATA_DIR to a new folder, or DATABASE_URL to a new database, and restore there."
            )
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in present & ours:
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _build_tables(manifest: Manifest) -> Apps:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if unknown := sorted(set(manifest.migrations) - set(graph.nodes)):
        cause = f"it has the migration {'.'.join(unknown[0])}"
        raise BackupError(f"This backup is from a newer release ({cause}). Upgrade GOBLIN to restore it.")
    steps = dict.fromkeys(step for target in manifest.migrations for step in graph.forwards_plan(target))
    return executor.migrate(manifest.migrations, plan=[(graph.nodes[step], False) for step in steps]).apps


def _migrate_to_today() -> None:
    def after_each(action: str, *_: object) -> None:
        # PostgreSQL will not alter a table while checks on rows that were just backfilled are outstanding.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, after_each)
    executor.migrate(executor.loader.graph.leaf_nodes())
    # Nothing is left to apply, but the command adds the new models' content types and permissions.
    call_command("migrate", verbosity=0, interactive=False)


def _load_tables(backup: Backup, apps: Apps) -> None:
    models = stored_models(apps)
    if not models or models.keys() != backup.manifest.rows.keys():
        raise damaged("its tables are not those of its migrations")
    if connection.vendor == "postgresql":
        # The migrations have left some of them immediate, and the tables arrive in any order.
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    for label, model in models.items():
        _load_table(model, backup.lines(label))
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _load_table(model: type[Model], lines: Iterator[list[Any]]) -> None:
    """Plain inserts, because saving a model would stamp every row with today's date."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    columns = next(lines)
    if sorted(columns) != sorted(by_name):
        raise damaged(f"{model._meta.label_lower} has the wrong columns")
    fields = [by_name[name] for name in columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = (
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in lines
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, 20)):
            cursor.executemany(insert, batch)
