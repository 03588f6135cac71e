"""From a file or pasted text to a roster. Nothing here touches the database."""

import re

from workshops.archives import MEGABYTE
from workshops.rosters import tables
from workshops.rosters.address_lists import read_address_list
from workshops.rosters.decoding import NOT_A_ROSTER, decode
from workshops.rosters.roster import NOBODY, Roster, RosterError, Row, quoted
from workshops.rosters.workbook import Workbook

MAX_BYTES = 5 * MEGABYTE


def read_file(data: bytes) -> Roster:
    """The content decides how it is read, because a file's name often misleads."""
    _check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RosterError("This is an old XLS file, or has a password. Save it as plain XLSX or CSV.")
    if data.lstrip()[:15].lower().startswith((b"%pdf", b"{\\rtf", b"<html", b"<!doctype", b"<?xml")):
        raise RosterError(NOT_A_ROSTER)
    text, guessed = decode(data)
    roster = _read(text)
    if guessed:
        roster.notes.insert(
            0, f"The file does not say its encoding, and is read as {guessed}. Check the names."
        )
    return roster


def read_text(text: str) -> Roster:
    _check_size(len(text.encode(errors="replace")))
    return _read(text)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RosterError(f"The roster is larger than {MAX_BYTES // MEGABYTE} MB.")


def _read(text: str) -> Roster:
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\0\x1a\n")
    # Excel's line that names the separator is no row, but it is still a line.
    text = re.sub(r'\A"?sep=.?"?[,;\t]*$', "", text, flags=re.I | re.M)
    # The fence that a chat or a note puts round a table, and a terminal's colours.
    text = re.sub(r"^```\w*$|\x1b\[[0-9;]{0,20}m", "", text, flags=re.M)
    roster = Roster()
    separator = tables.best_separator(text)
    if separator and not _is_address_list(text, separator):
        tables.read_table(tables.take_rows(tables.split_rows(text, separator)), roster)
    elif "@" in text:
        read_address_list(text, roster)
    return _checked(roster)


def _is_address_list(text: str, separator: str) -> bool:
    """Separators between people, as in an email's To line, do not make a table."""
    start = text[:2000]
    rows = list(tables.split_rows(start, separator))
    if any(len(row.cells) > 1 and tables.is_header(row) for row in rows):
        return False
    cells = [cell for row in rows for cell in row.cells if cell]
    only_addresses = sum("@" in cell for cell in cells) > max(len(rows), len(cells) * 2 / 3)
    return only_addresses or bool(re.search(r"\w[\"']? ?<[^<>\n@]+@[^<>\n]+>|\A\s*to:", start, re.I))


def _read_workbook(data: bytes) -> Roster:
    roster = Roster()
    chosen: tuple[str, list[Row]] | None = None
    for name, rows in Workbook(data).sheets():
        if not any("@" in cell for row in rows for cell in row.cells):
            continue
        if chosen:
            raise RosterError(
                f"The sheets {quoted(chosen[0])} and {quoted(name)} both hold addresses. "
                "Save the right one as CSV, or paste its rows."
            )
        chosen = name, rows
    if chosen is None:
        raise RosterError(NOBODY)
    rows = chosen[1]
    if all(len(row.cells) == 1 for row in rows) and rows[-1].line < 100_000:
        # A text file that Excel opened without splitting it into columns.
        lines = {row.line: row.cells[0] for row in rows}
        return _read("\n".join(lines.get(line, "") for line in range(1, rows[-1].line + 1)))
    tables.read_table(rows, roster)
    return _checked(roster)


def _checked(roster: Roster) -> Roster:
    if not roster.people and not roster.problems:
        raise RosterError(NOBODY)
    return roster
