"""People from rows and columns, with or without headings."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from accounts.text import tidy
from workshops.rosters.columns import address_column, name_columns
from workshops.rosters.headings import Holds, meaning_of
from workshops.rosters.roster import (
    MAX_COLUMNS,
    MAX_ROWS,
    TOO_MANY,
    Roster,
    RosterError,
    Row,
    address_in,
    quoted,
)

_SEPARATORS = "\t;,|"
_FOOTER = re.compile(
    r"#|(grand |sub)?totals?\b|(count|sum|source|notes?|exported|generated|printed)\b|[-=_ ]+$", re.I
)
_NAMED_ADDRESS = re.compile(r'"?([^<>@]*?)"? ?<([^<>]+)>')


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold something, each with the line that it starts on."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for count, cells in enumerate(reader):
            if count > 20 * MAX_ROWS and any(cells):
                raise RosterError(TOO_MANY)
            if any(cells[MAX_COLUMNS:]):
                raise RosterError(f"Line {line}: there are more than {MAX_COLUMNS} columns.")
            if reader.line_num > line and any("\n" in c and "@" in c and separator in c for c in cells[:2]):
                raise RosterError(f"Line {line}: a quotation mark is opened and never closed.")
            if any(cells) and any(tidied := [cell and tidy(cell) for cell in cells[:MAX_COLUMNS]]):
                yield Row(line, tidied)
            line = reader.line_num + 1
    except csv.Error:
        raise RosterError(f"Line {line}: a cell is far too long. Is a quotation mark left open?") from None


def best_separator(text: str) -> str | None:
    """The one that most often leaves an address or a known heading alone in a cell."""

    def score(separator: str) -> int:
        found = 0
        try:
            for row in islice(split_rows(text[:200_000], separator), 100):
                found += len(row.cells) > 1 and (has_address(row) or is_header(row))
        except RosterError:
            pass  # If this separator wins, reading the table reports it.
        return found

    scores = {separator: score(separator) for separator in _SEPARATORS}
    return max(scores, key=lambda separator: scores[separator]) if any(scores.values()) else None


def take_rows(rows: Iterator[Row]) -> list[Row]:
    taken = list(islice(rows, MAX_ROWS + 1))
    if len(taken) > MAX_ROWS:
        raise RosterError(TOO_MANY)
    return taken


def has_address(row: Row) -> bool:
    return any(map(address_in, row.cells))


def is_header(row: Row) -> bool:
    meanings = set(map(meaning_of, row.cells)) - {None}
    if any("@" in cell for cell in row.cells) or not meanings:
        return False
    return meanings - {Holds.OTHER_ADDRESS, Holds.PERSON} != set() or sum(map(bool, row.cells)) > 1


def _find_header(rows: list[Row]) -> Row | None:
    """The fullest row of headings above the people. A title above it may hold an address of its own."""
    top: list[Row] = []
    for row in rows[:100]:
        if is_header(row):
            top.append(row)
        elif top and has_address(row):
            break
    header = max(top, key=lambda row: (sum(map(bool, map(meaning_of, row.cells))), row.line), default=None)
    if header and any(_is_person_under(header, row) for row in rows if row.line < header.line):
        return None
    return header


def _is_person_under(header: Row, row: Row) -> bool:
    """Whether the row is filled in like the table's own, and so is no title."""
    filled = sum(map(bool, row.cells))
    return has_address(row) and filled >= sum(map(bool, header.cells)) and not row.cell(0).endswith(":")


def read_table(rows: list[Row], roster: Roster) -> None:
    header = _find_header(rows)
    body = [row for row in rows if header is None or row.line > header.line]
    address = address_column(header, body)
    if header is None:
        header, body = _skip_titles(body, address, roster)
    else:
        for row in rows[: rows.index(header)]:
            if has_address(row):
                roster.note(row.line, "this is above the headings, so it is taken for a title.")
    names = name_columns(header, body, address, roster)
    for row in body:
        name = " ".join(filter(None, (row.cell(column) for column in names)))
        typed = row.cell(address)
        if named := _NAMED_ADDRESS.fullmatch(typed[:400]):
            name, typed = name or named[1], named[2]
        if not address_in(typed) and meaning_of(typed) is Holds.ADDRESS:
            continue  # The headings again, where two lists were put together.
        first = next(filter(None, row.cells))
        is_remark = _FOOTER.match(first) or (names and not name and not typed)
        if is_remark and not any("@" in cell for cell in row.cells):
            roster.note(row.line, f"{quoted(first)} is not taken for a person.")
        elif header and any(row.cells[len(header.cells) :]) and len(header.cells) - 1 in (*names, address):
            roster.refuse(row.line, "there are more cells than headings. Put a name with a comma in quotes.")
        else:
            roster.add(row.line, name, typed)


def _skip_titles(rows: list[Row], address: int, roster: Roster) -> tuple[Row | None, list[Row]]:
    """Pass over what stands above the first person. Headings in words unknown here are among it."""
    header = None
    for index, row in enumerate(rows):
        cell, filled = row.cell(address), sum(map(bool, row.cells))
        if any("@" in text for text in row.cells) or (filled > 1 and re.search(r"\w\.\w| at ", cell)):
            return header, rows[index:]
        header = row if cell and filled > 1 else None
        roster.note(
            row.line, f"{quoted(' '.join(filter(None, row.cells)))} is taken for a title or headings."
        )
    return header, []
