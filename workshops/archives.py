"""Zip files from users, read within a fixed amount of memory."""

import io
import zipfile
import zlib

MEGABYTE = 1024 * 1024


class ArchiveError(ValueError):
    """Its text tells the person who sent the file what is wrong."""


def read_archive(data: bytes, *, max_bytes: int, max_files: int = 1000) -> dict[str, bytes]:
    """Every file of a zip by name, if together they unpack to at most `max_bytes`.

    The names are the sender's: look things up by them, and never use one as a path.
    """
    # zipfile builds an object for every entry before it can be asked how many there are.
    if data.count(b"PK\x01\x02") > 20 * max_files:
        raise ArchiveError(f"The file holds more than {max_files:,} parts.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
            _check(entries, max_bytes, max_files)
            return {entry.filename: _read(archive, entry) for entry in entries}
    except ArchiveError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        ValueError,
        OverflowError,
        NotImplementedError,
    ) as error:
        raise ArchiveError("The file is damaged, or is not a zip archive.") from error


def _check(entries: list[zipfile.ZipInfo], max_bytes: int, max_files: int) -> None:
    if len(entries) > max_files:
        raise ArchiveError(f"The file holds more than {max_files:,} parts.")
    if sum(entry.file_size for entry in entries) > max_bytes:
        raise ArchiveError(f"The file unpacks to more than {max_bytes / MEGABYTE:g} MB.")
    if any(entry.flag_bits & 1 for entry in entries):
        raise ArchiveError("The file is protected by a password. Save it without one.")
    # zipfile cannot stop part-way through a block of any other method.
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
        raise ArchiveError("The file uses an unusual kind of compression. Save it as an ordinary zip.")


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as part:
        # With a size, no more than that is unpacked, and a part that lied about it fails its checksum.
        return part.read(entry.file_size + 1)
