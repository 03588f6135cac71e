"""Opens a backup, and refuses one that is damaged, too new or absurdly large."""

import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
from django.conf import settings

from goblin_site.backups.archive import FORMAT, MANIFEST, UPLOADS, BackupError, Manifest, table_path

MAX_LINE_BYTES = 16 * 2**20
# Game logs, the most repetitive thing that a site holds, shrink far less than this.
MAX_SHRINKAGE = 400


class Backup:
    def __init__(self, archive: zipfile.ZipFile, size: int) -> None:
        self.archive = archive
        self._check_size(size)
        self.manifest = self._read_manifest()
        self.uploads = [name for name in archive.namelist() if name.startswith(UPLOADS) and name[-1] != "/"]
        if len(self.uploads) != self.manifest.uploads:
            raise damaged(f"it should hold {self.manifest.uploads} uploads, and has {len(self.uploads)}")
        for name in self.uploads:
            if ".." in PurePosixPath(name).parts or any(odd in name for odd in ("\\", ":", "//")):
                raise damaged(f"{name!r} is not a place for an upload")

    def lines(self, label: str) -> Iterator[list[Any]]:
        """A table's column names, then its rows."""
        path, count = table_path(label), -1
        if path not in self.archive.NameToInfo:
            raise damaged(f"{path} is missing")
        with self.archive.open(path) as table:
            while line := table.readline(MAX_LINE_BYTES):
                count += 1
                try:
                    yield msgspec.json.decode(line, type=list[Any])
                except msgspec.DecodeError as error:
                    raise damaged(f"line {count + 1} of {path} cannot be read") from error
        if count != self.manifest.rows.get(label):
            raise damaged(f"{path} should hold {self.manifest.rows.get(label)} rows, and has {count}")

    def unpack_uploads(self, written: list[Path]) -> None:
        """Adds each file to `written` before writing it, so that a failure can be cleared up."""
        for name in self.uploads:
            target = Path(settings.MEDIA_ROOT, name.removeprefix(UPLOADS))
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.exists():
                # As when a laptop's data folder is kept and only its database changes.
                with self.archive.open(name) as source, target.open("rb") as present:
                    while (chunk := source.read(2**20)) == present.read(2**20):
                        if not chunk:
                            break
                    else:
                        raise BackupError(f"{target} already exists, and differs from the backup's.")
                continue
            written.append(target)
            with self.archive.open(name) as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)

    def _check_size(self, size: int) -> None:
        members = self.archive.infolist()
        # Python unpacks the other methods without a bound on memory.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise damaged("it is compressed in a way that GOBLIN never writes")
        unpacked = sum(member.file_size for member in members)
        claim = f"This archive would unpack to {unpacked // 2**20:,} MB"
        if unpacked > max(MAX_LINE_BYTES, size * MAX_SHRINKAGE):
            raise BackupError(f"{claim}, far more than any backup of its size.")
        if unpacked > shutil.disk_usage(settings.DATA_DIR).free:
            raise BackupError(f"{claim}, and the disk has less than that free.")

    def _read_manifest(self) -> Manifest:
        if MANIFEST not in self.archive.NameToInfo:
            raise BackupError(f"This is not a GOBLIN backup: it has no {MANIFEST}.")
        with self.archive.open(MANIFEST) as file:
            fields = msgspec.json.decode(file.read(2**20), type=dict[str, Any])
        number = fields.get("goblin_backup")
        if not isinstance(number, int) or number < 1:
            raise BackupError("This is not a GOBLIN backup: its manifest names no backup format.")
        if number > FORMAT:
            raise BackupError(f"This backup is in the newer format {number}. Upgrade GOBLIN to restore it.")
        return msgspec.convert(fields, Manifest)


def damaged(cause: object) -> BackupError:
    return BackupError(f"The backup is damaged: {cause}.")
