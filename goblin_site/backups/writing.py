import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec
from django.apps.registry import Apps
from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import FileField, Model
from django.utils import timezone

from characters.art import kept_artwork
from goblin_site.backups.archive import (
    FORMAT,
    MANIFEST,
    UPLOADS,
    BackupError,
    Manifest,
    stored_models,
    table_path,
)

ATTEMPTS = 3


def write_backup(path: Path) -> tuple[Manifest, list[str]]:
    """Returns what was written, and any uploads that the database names but the disk has lost."""
    try:
        # Beside the target, so that it appears whole or not at all. Only its owner may read it.
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(handle, "wb") as file:
                # An upload can be replaced between the snapshot and its copying. Another pass gets both.
                for _ in range(ATTEMPTS):
                    file.seek(0)
                    file.truncate()
                    manifest, missing = _write_archive(file)
                    if not missing:
                        break
                file.flush()
                os.fsync(file.fileno())
            # As when someone types backup for restore on a new machine, or names the wrong data folder.
            if path.is_file() and path.stat().st_size and not manifest.rows.get("accounts.user"):
                raise BackupError(
                    f"This site has no accounts yet, so {path} was not replaced. Did you mean restore?"
                )
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"{path} could not be written: {error.strerror}.") from error
    return manifest, missing


def _write_archive(file: IO[bytes]) -> tuple[Manifest, list[str]]:
    uploads: set[str] = set()
    missing = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        with _snapshot():
            migrations, apps = _tables_as_they_are()
            rows = {}
            for label, model in stored_models(apps).items():
                with archive.open(table_path(label), "w", force_zip64=True) as table:
                    rows[label] = _write_table(model, table, uploads)
        uploads.update(kept_artwork())
        for name in sorted(uploads):
            try:
                archive.write(Path(settings.MEDIA_ROOT, name), UPLOADS + name, zipfile.ZIP_STORED)
            except FileNotFoundError:
                missing.append(name)
        made_at = timezone.now().isoformat(timespec="seconds")
        manifest = Manifest(FORMAT, made_at, migrations, rows, len(uploads) - len(missing))
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest, missing


def _tables_as_they_are() -> tuple[list[tuple[str, str]], Apps]:
    """Not today's models: the usual time for a backup is after installing a release and before migrating."""
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations)
    if not applied:
        raise BackupError(f"There is no site to back up. Is {settings.DATA_DIR} the right data folder?")
    if set(applied) - set(loader.graph.nodes):
        raise BackupError("This site's database is from a newer release. Back it up with that release.")
    return applied, loader.graph.make_state(nodes=applied).apps


def _write_table(model: type[Model], table: IO[bytes], uploads: set[str]) -> int:
    fields = model._meta.concrete_fields
    columns = [field.attname for field in fields]
    files = [index for index, field in enumerate(fields) if isinstance(field, FileField)]
    table.write(msgspec.json.encode(columns) + b"\n")
    count = 0
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator(500):
        table.write(msgspec.json.encode(row) + b"\n")
        uploads.update(row[index] for index in files if row[index])
        count += 1
    return count


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as of one instant, while the running site goes on writing."""
    if connection.in_atomic_block:
        raise RuntimeError("A backup needs a transaction of its own.")
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # Not transaction.atomic, which on this site takes the write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
