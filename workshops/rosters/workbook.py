"""The text in an XLSX workbook's cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import compress, count, islice
from typing import Any

from accounts.text import tidy
from workshops.archives import MEGABYTE, ArchiveError, read_archive
from workshops.rosters.roster import MAX_COLUMNS, MAX_ROWS, TOO_MANY, RosterError, Row

MAX_UNPACKED = 30 * MEGABYTE
MAX_ELEMENTS = 1_000_000
_MOST_OPEN_ELEMENTS = 1000
_LAST_ROW = 1_048_576
_CELL_LENGTH = 400
_DAMAGED = "The workbook is damaged. Open it and save it again, as XLSX or CSV."
# openpyxl does not know the names that Excel's "Strict Open XML" uses for the same things.
_STRICT_NAMES = {
    b"purl.oclc.org/ooxml/spreadsheetml/main": b"schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}


class Workbook:
    def __init__(self, data: bytes) -> None:
        try:
            parts = read_archive(data, max_bytes=MAX_UNPACKED)
        except ArchiveError as error:
            raise RosterError(str(error)) from error
        if "xl/workbook.xml" not in parts:
            raise RosterError("This kind of file cannot be read. Save it as XLSX or CSV.")
        # Looks do not matter here, and openpyxl refuses the styles that some systems write.
        self._parts = {
            name: part
            for name, part in parts.items()
            if name.endswith((".xml", ".rels")) and not name.startswith(("xl/styles", "docProps/"))
        }
        _check_size(self._parts)

    def sheets(self) -> Iterator[tuple[str, list[Row]]]:
        """The name and the filled rows of each sheet that is not hidden."""
        # Here, because it is slow to load and most runs never read a workbook.
        import openpyxl  # type: ignore[import-untyped]

        try:
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(
                    self._packed(), read_only=True, data_only=True, keep_links=False
                )
                found = [
                    (each.title, _rows(each)) for each in book.worksheets if each.sheet_state == "visible"
                ]
        except RosterError:
            raise
        except Exception as error:  # openpyxl reports damage with many unrelated exception types.
            raise RosterError(_DAMAGED) from error
        return iter(found)

    def _packed(self) -> io.BytesIO:
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            for name, part in self._parts.items():
                for strict, usual in _STRICT_NAMES.items():
                    part = part.replace(strict, usual)
                archive.writestr(name, part)
        return stream


def _check_size(parts: dict[str, bytes]) -> None:
    """From counts of the bytes, since parsing is what would take the time and the memory."""
    elements = 0
    for name, part in parts.items():
        opened = part.count(b"<") - part.count(b"</")
        elements += opened
        if part.count(b"</v></c></row>") > 4 * MAX_ROWS:
            raise RosterError(TOO_MANY)
        is_hollow = name.startswith("xl/worksheets/sheet") and b"sheetData" not in part
        if is_hollow or opened - part.count(b"</") - part.count(b"/>") > _MOST_OPEN_ELEMENTS:
            raise RosterError(_DAMAGED)
    if elements > MAX_ELEMENTS:
        raise RosterError("The workbook has too many cells. Copy the roster into a new one.")


def _rows(sheet: Any) -> list[Row]:
    # Otherwise one stray cell in the far corner makes every row as wide as the sheet.
    sheet.reset_dimensions()
    filled: list[tuple[int, dict[int, str]]] = []
    columns: set[int] = set()
    for line, values in enumerate(islice(sheet.iter_rows(values_only=True), _LAST_ROW), start=1):
        if not values:
            continue
        cells = {column: text for column in compress(count(), values) if (text := _text(values[column]))}
        if cells:
            filled.append((line, cells))
            columns.update(cells)
        if len(filled) > MAX_ROWS:
            raise RosterError(TOO_MANY)
        if len(columns) > MAX_COLUMNS:
            raise RosterError(f"The sheet has more than {MAX_COLUMNS} columns. Keep the names and addresses.")
    order = sorted(columns)
    return [Row(line, [cells.get(column, "") for column in order]) for line, cells in filled]


def _text(value: object) -> str:
    # Excel writes a control character as _x000D_.
    return tidy(re.sub("_x00[01][0-9A-F]_", " ", str(value)[:_CELL_LENGTH]))
