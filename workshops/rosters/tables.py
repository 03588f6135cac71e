"""People from rows and columns, with or without headings."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from accounts.text import tidy
from workshops.rosters.columns import address_column, column_called
from workshops.rosters.headings import Holds, meaning_of
from workshops.rosters.likeness import is_label, is_test_account, looks_like_name
from workshops.rosters.names import name_columns, with_other_parts
from workshops.rosters.roster import (
    MAX_COLUMNS,
    MAX_ROWS,
    NO_NAMES,
    TOO_MANY,
    Choices,
    Roster,
    RosterError,
    Row,
    Table,
    address_in,
    quoted,
    split_address,
)
from workshops.rosters.sections import Section, find_people, has_address, is_header

_SEPARATORS = "\t;,|"
# What a system writes for a part of a name that it lacks. Na and Null are surnames.
_NO_NAME = re.compile(r"NULL|#?N/A|n/a|\\N|[-–—.?]+")
_NO_ADDRESS = re.compile(r"|n/?a|none|unknown|tb[acd]|[-–?]+", re.I)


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


def read_table(rows: list[Row], roster: Roster, choices: Choices | None = None) -> None:
    choices = choices or Choices()
    main, others = find_people(rows)
    table = roster.table = Table(main.header, main.rows)
    if choices.address:
        address = column_called(choices.address, table.header, table.width)
    else:
        address = address_column(table.header, table.rows)
    table.address = address
    if table.header is None:
        table.header, table.rows = _skip_titles(table.rows, address, roster)
    names = table.names = _names(table, address, choices, roster)
    for row in table.rows:
        _read_row(row, table.header, names, address, roster)
    listed = {person.email for person in roster.people}
    for section in others:
        _skip_section(section, listed, roster)


def _names(table: Table, address: int, choices: Choices, roster: Roster) -> list[int]:
    if choices.name == NO_NAMES:
        return []
    given = filter(None, (choices.name, choices.name and choices.last_name))
    chosen = list(dict.fromkeys(column_called(choice, table.header, table.width) for choice in given))
    if len(chosen) == 2:
        return with_other_parts(table.header, table.rows, *chosen)
    return chosen or name_columns(table.header, table.rows, address, roster)


def _person(row: Row, header: Row | None, names: list[int], address: int) -> tuple[str, str]:
    """The name, and the address as it was typed."""
    name = " ".join(part for part in map(row.name_in, names) if part and not _NO_NAME.fullmatch(part))
    for column, heading in enumerate(header.cells) if header and len(names) > 1 else []:
        # Some give their whole name under "Name", whether or not they fill in its halves.
        whole = row.cell(column)
        if " " in whole and meaning_of(heading) is Holds.NAME:
            is_enough = set(name.split()) == set(whole.split()) and column in names
            name = whole if is_enough or not name else name
    inside, typed = split_address(row.cell(address))
    return name or inside, typed


def _read_row(row: Row, header: Row | None, names: list[int], address: int, roster: Roster) -> None:
    name, typed = _person(row, header, names, address)
    if meaning_of(typed) is Holds.ADDRESS and (not name or any(meaning_of(row.cell(each)) for each in names)):
        return  # The headings again, where two lists were put together.
    if is_test_account(name) or _is_remark(row, name, bool(names) and not typed):
        roster.skip(row.line, name, typed)
        roster.note(row.line, f"{quoted(name or row.filled[0])} is not taken for a person.")
    elif header and any(row.cells[len(header.cells) :]) and len(header.cells) - 1 in (*names, address):
        roster.refuse(row.line, "there are more cells than headings. Put a name with a comma in quotes.")
    else:
        roster.add(row.line, name, typed)


def _is_remark(row: Row, name: str, lacks_address: bool) -> bool:
    if "@" in "".join(row.cells):
        return False
    if name:
        return is_label(name) or (is_label(row.filled[0]) and not any(map(str.isalpha, name)))
    if len(row.filled) == 1:
        return is_label(row.filled[0]) or (lacks_address and not looks_like_name(row.filled[0]))
    return is_label(row.filled[0]) and not row.filled[0].startswith("#")


def _skip_section(section: Section, listed: set[str], roster: Roster) -> None:
    """Its people, if the table lacks them, are offered to the sender."""
    rows = section.all_rows
    text = quoted(" ".join(rows[0].filled))
    if len(rows) == 1:
        roster.note(rows[0].line, f"{text} is taken for a title.")
    else:
        roster.notes.append(
            f"Lines {rows[0].line} to {rows[-1].line}, from {text}, are outside the list and are skipped."
        )
    if not section.header:
        return
    with suppress(RosterError):
        address = address_column(section.header, section.rows)
        names = name_columns(section.header, section.rows, address, Roster())
        for row in section.rows:
            name, typed = _person(row, section.header, names, address)
            if (email := address_in(typed)) and email not in listed:
                listed.add(email)
                roster.skip(row.line, name, typed)
                roster.note(row.line, f"{email} is only in that part, and is skipped with it.")


def _skip_titles(rows: list[Row], address: int, roster: Roster) -> tuple[Row | None, list[Row]]:
    """Pass over what stands above the first person. Headings in words unknown here are among it."""
    header = None
    for index, row in enumerate(rows):
        cell, text = row.cell(address), " ".join(row.filled)
        is_mistyped = len(row.filled) > 1 and re.search(r"\w\.\w| at ", cell)
        others = [other for other in row.filled if other != cell]
        lacks_address = _NO_ADDRESS.fullmatch(cell) and any(
            looks_like_name(" ".join(others[:count])) for count in (1, 2)
        )
        if "@" in text or is_mistyped or lacks_address:
            return header, rows[index:]
        header = row if cell and len(row.filled) > 1 else None
        roster.note(row.line, f"{quoted(text)} is taken for a title or headings.")
    return header, []
