"""From a file or pasted text to a roster. Nothing here touches the database."""

import re

from workshops.archives import MEGABYTE
from workshops.rosters import tables
from workshops.rosters.address_lists import read_address_list
from workshops.rosters.decoding import NOT_A_ROSTER, decode
from workshops.rosters.mail_headers import is_mail
from workshops.rosters.roster import NOBODY, Choices, Question, Roster, RosterError, Row, quoted
from workshops.rosters.sections import is_header
from workshops.rosters.workbook import Workbook
from workshops.text_encodings import ENCODINGS

MAX_BYTES = 5 * MEGABYTE


def read_file(data: bytes, choices: Choices | None = None) -> Roster:
    """The content decides how it is read, because a file's name often misleads."""
    return _settled(preview(data, choices or Choices()))


def read_text(text: str, choices: Choices | None = None) -> Roster:
    return _settled(preview(text, choices or Choices()))


def preview(source: bytes | str, choices: Choices) -> Roster:
    """A file or pasted text, read as far as it can be without the answer to `roster.question`."""
    size = len(source.encode(errors="replace") if isinstance(source, str) else source)
    if size > MAX_BYTES:
        raise RosterError(f"The roster is larger than {MAX_BYTES // MEGABYTE} MB.")
    roster = Roster()
    try:
        if isinstance(source, str):
            _read(source, choices, roster)
        elif source.startswith(b"PK\x03\x04"):
            _read_workbook(source, choices, roster)
        else:
            _read(_decoded(source, choices, roster), choices, roster)
    except Question as question:
        roster.question = question
    # Whoever chose the columns needs to see what came of it.
    if not (roster.people or roster.problems or roster.question or (choices.address and roster.table)):
        raise RosterError(NOBODY)
    return roster


def _settled(roster: Roster) -> Roster:
    if roster.question:
        raise roster.question
    return roster


def _decoded(data: bytes, choices: Choices, roster: Roster) -> str:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RosterError("This is an old XLS file, or has a password. Save it as plain XLSX or CSV.")
    text, roster.encoding = decode(data, choices.encoding)
    if text.lstrip()[:15].lower().startswith(("%pdf", "{\\rtf", "<html", "<table", "<!doctype", "<?xml")):
        raise RosterError(NOT_A_ROSTER)
    if roster.encoding and not choices.encoding:
        roster.notes.append(
            f"The file is not Unicode, and is read as {roster.encoding} ({ENCODINGS[roster.encoding]}). "
            "If a name looks wrong, choose another encoding."
        )
    return text


def _read(text: str, choices: Choices, roster: Roster) -> None:
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\0\x1a\n")
    # Excel's line that names the separator is no row, but it is still a line.
    text = re.sub(r'\A"?sep=.?"?[,;\t]*$', "", text, flags=re.I | re.M)
    # The fence that a chat or a note puts round a table, and a terminal's colours.
    text = re.sub(r"^```\w*$|\x1b\[[0-9;]{0,20}m", "", text, flags=re.M)
    if text.lstrip()[:11].upper() == "BEGIN:VCARD":
        raise RosterError("This is a vCard, which cannot be read. Export the contacts as CSV.")
    separator = tables.best_separator(text)
    if separator and not _is_address_list(text, separator):
        tables.read_table(tables.take_rows(tables.split_rows(text, separator)), roster, choices)
    elif "@" in text:
        if choices.address or choices.name or choices.last_name:
            raise RosterError("This is a list of addresses, and has no columns to choose from.")
        read_address_list(text, roster)


def _is_address_list(text: str, separator: str) -> bool:
    """Separators between people, as in an email's To line, do not make a table."""
    start = text[:2000]
    rows = list(tables.split_rows(start, separator))
    if any(len(row.cells) > 1 and is_header(row) for row in rows):
        return False
    cells = [cell for row in rows for cell in row.cells if cell]
    only_addresses = sum("@" in cell for cell in cells) > max(len(rows), len(cells) * 2 / 3)
    is_named = re.search(r"[\w).=][\"']? ?<[^<>\n@]+@[^<>\n]+[<>]", start)
    return only_addresses or bool(is_named) or is_mail(start)


def _read_workbook(data: bytes, choices: Choices, roster: Roster) -> None:
    sheets = {
        name: rows for name, rows in Workbook(data).sheets() if any("@" in "".join(row.cells) for row in rows)
    }
    roster.sheets = list(sheets)
    if not sheets:
        raise RosterError(NOBODY)
    names = " and ".join(map(quoted, roster.sheets[:6]))
    if choices.sheet and choices.sheet not in sheets:
        raise RosterError(f"No sheet with addresses is called {quoted(choices.sheet)}. Try {names}.")
    if len(sheets) > 1 and not choices.sheet:
        question = (
            "The sheets {} both hold addresses." if len(sheets) == 2 else "The sheets {} hold addresses."
        )
        raise Question(question.format(names), "sheet")
    rows: list[Row] = sheets[choices.sheet or roster.sheets[0]]
    if all(len(row.cells) == 1 for row in rows) and rows[-1].line < 100_000:
        # A text file that Excel opened without splitting it into columns.
        lines = {row.line: row.cells[0] for row in rows}
        _read("\n".join(lines.get(line, "") for line in range(1, rows[-1].line + 1)), choices, roster)
    else:
        tables.read_table(rows, roster, choices)
