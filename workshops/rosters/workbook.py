"""The text in an XLSX workbook's cells.

Spreadsheet libraries build a sheet's whole rectangle, so one stray cell in the far corner of a tiny file can
take all the memory there is. This streams the XML and keeps only the cells that hold something.
"""

import posixpath
import re
from collections.abc import Iterator
from xml.parsers import expat

from accounts.text import tidy
from workshops.archives import MEGABYTE, ArchiveError, read_archive
from workshops.rosters.roster import MAX_COLUMNS, MAX_ROWS, TOO_MANY, RosterError, Row

MAX_UNPACKED = 30 * MEGABYTE
MAX_ELEMENTS = 1_000_000
_CELL_LENGTH = 400
_CHUNK = 64 * 1024
_DAMAGED = "The workbook is damaged. Open it and save it again, as XLSX or CSV."

Element = tuple[str, dict[str, str], str]


class Workbook:
    def __init__(self, data: bytes) -> None:
        try:
            self._parts = read_archive(data, max_bytes=MAX_UNPACKED)
        except ArchiveError as error:
            raise RosterError(str(error)) from error
        if "xl/workbook.xml" not in self._parts:
            raise RosterError("This kind of file cannot be read. Save it as XLSX or CSV.")
        self._elements_left = MAX_ELEMENTS

    def sheets(self) -> Iterator[tuple[str, list[Row]]]:
        """The name and the filled rows of each sheet that is not hidden."""
        paths = {
            link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/")
            for _, link, _ in self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        }
        strings = [text for _, _, text in self._elements("xl/sharedStrings.xml", "si")]
        for _, sheet, _ in self._elements("xl/workbook.xml", "sheet"):
            path = paths.pop(sheet.get("id"), None)
            if path and sheet.get("state", "visible") == "visible":
                try:
                    yield sheet.get("name", ""), self._rows(path, strings)
                except (IndexError, ValueError) as error:
                    raise error if isinstance(error, RosterError) else RosterError(_DAMAGED) from None

    def _rows(self, path: str, strings: list[str]) -> list[Row]:
        filled: list[tuple[int, dict[int, str]]] = []
        cells: dict[int, str] = {}
        columns: set[int] = set()
        line = column = 0
        for tag, attributes, text in self._elements(path, "c", "row"):
            if tag == "row":
                line = int(attributes.get("r", line + 1))
                if cells:
                    filled.append((line, cells))
                cells, column = {}, 0
            else:
                column = _column_number(attributes.get("r", "")) or column + 1
                if text := (strings[int(text)] if text and attributes.get("t") == "s" else text):
                    cells[column] = text
                    columns.add(column)
            if len(filled) > MAX_ROWS:
                raise RosterError(TOO_MANY)
            if len(columns) > MAX_COLUMNS:
                raise RosterError(
                    f"The sheet has more than {MAX_COLUMNS} columns. Keep the names and addresses."
                )
        order = sorted(columns)
        return [Row(line, [cells.get(column, "") for column in order]) for line, cells in filled]

    def _elements(self, path: str, *wanted: str) -> Iterator[Element]:
        """Each wanted element as it closes, with its attributes and the cell text inside it."""
        data = self._parts.pop(path, b"")
        collector = _Collector(wanted)
        for start in range(0, len(data), _CHUNK):
            try:
                collector.parser.Parse(data[start : start + _CHUNK], start + _CHUNK >= len(data))
            except (expat.ExpatError, LookupError, ValueError) as error:
                raise RosterError(_DAMAGED) from error
            # No real tag is this long, and the parser would hold all of it.
            if start - collector.parser.CurrentByteIndex > 4 * _CHUNK:
                raise RosterError(_DAMAGED)
            self._elements_left -= collector.seen
            if self._elements_left < 0:
                raise RosterError("The workbook has too many cells. Copy the roster into a new one.")
            yield from collector.found
            collector.found, collector.seen = [], 0


class _Collector:
    def __init__(self, wanted: tuple[str, ...]) -> None:
        self.found: list[Element] = []
        self.seen = 0
        self._wanted = wanted
        self._open: list[tuple[str, dict[str, str]]] = []
        self._names: set[str] = set()
        self._text = ""
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._characters
        self.parser.StartDoctypeDeclHandler = self._doctype

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.seen += 1
        self._names.update(attributes, [name])
        self._open.append((name.rpartition(":")[2], attributes))
        if len(self._open) > 50 or len(self._names) > 2000:
            raise ValueError("no workbook is this intricate")

    def _end(self, name: str) -> None:
        tag, attributes = self._open.pop()
        if tag in self._wanted:
            # Excel writes a control character as _x000D_.
            text = self._text and tidy(re.sub("_x00[01][0-9A-F]_", " ", self._text))
            self.found.append(
                (tag, {key.rpartition(":")[2]: value for key, value in attributes.items()}, text)
            )
            self._text = ""

    def _characters(self, text: str) -> None:
        # rPh holds the pronunciation that Japanese Excel keeps beside a name.
        if len(self._open) > 1 and self._open[-1][0] in ("t", "v") and self._open[-2][0] != "rPh":
            self._text = (self._text + text)[:_CELL_LENGTH]

    def _doctype(self, *declaration: object) -> None:
        raise ValueError("a document type could define entities that unpack without end")


def _column_number(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789")[:3].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
