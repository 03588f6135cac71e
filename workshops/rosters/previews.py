"""What the preview shows of a roster: its columns to pick from, and its rows to tick."""

from collections import Counter
from typing import NamedTuple

from workshops.rosters.names import with_other_parts
from workshops.rosters.roster import NO_NAMES, Choices, Entry, Person, Roster, Table
from workshops.text_encodings import ENCODINGS

ROWS_SHOWN = 500
COLUMNS_SHOWN = 12


class Picker(NamedTuple):
    field: str
    label: str
    value: str
    options: list[tuple[str, str]]


class Line(NamedTuple):
    # The same for a row however its columns are read, so that its tick outlasts a change of them.
    key: str
    entry: Entry
    # Whom a tick adds. A row with a problem, or whose address is known, has none.
    person: Person | None
    is_ticked: bool
    status: str
    cells: list[str]


def pickers(roster: Roster, choices: Choices) -> list[Picker]:
    found = []
    ask = [("", "Choose…")]
    if len(roster.sheets) > 1:
        sheets = [(name, name) for name in roster.sheets]
        found.append(Picker("sheet", "Sheet", choices.sheet, sheets if choices.sheet else ask + sheets))
    if table := roster.table:
        columns = [(str(column + 1), _column_label(table, column)) for column in range(table.width)]
        address = "" if table.address is None else str(table.address + 1)
        found.append(Picker("address", "Email address", address, columns if address else ask + columns))
        name, last = _name_values(table, choices)
        unset = [] if name else ask if address else [("", "Not yet known")]
        found.append(Picker("name", "Name, or first name", name, [*unset, *columns, (NO_NAMES, "No names")]))
        found.append(Picker("last_name", "Last name, if it is apart", last, [("", "Not apart"), *columns]))
    if roster.encoding:
        found.append(Picker("encoding", "Encoding", roster.encoding, list(ENCODINGS.items())))
    return found


def _name_values(table: Table, choices: Choices) -> tuple[str, str]:
    if table.names is None or choices.name:
        return choices.name, choices.last_name
    if not table.names:
        return NO_NAMES, ""
    first, *rest = table.names
    # A middle name and a second surname come along with the two halves.
    halves = [last for last in rest if with_other_parts(table.header, table.rows, first, last) == table.names]
    last = halves or rest
    return str(first + 1), str(last[0] + 1) if last else ""


def _column_label(table: Table, column: int) -> str:
    heading = table.header.cell(column) if table.header else ""
    return heading[:50] or f"Column {column + 1}"


def shown_columns(table: Table) -> list[int]:
    """Those that are read, and as many of the rest as can be looked over."""
    read = {*(table.names or []), *([] if table.address is None else [table.address])}
    return sorted(read | set(range(min(table.width, COLUMNS_SHOWN))))


def headings(roster: Roster) -> list[str]:
    table = roster.table
    return [_column_label(table, column) for column in shown_columns(table)] if table else []


def lines(roster: Roster, known: dict[str, str], ticks: dict[str, bool]) -> list[Line]:
    """A line for every row. `ticks` holds what the sender has ticked and unticked so far, by key."""
    table = roster.table
    columns = shown_columns(table) if table else []
    cells = {row.line: [row.cell(column) for column in columns] for row in table.rows} if table else {}
    if roster.question:
        return [Line(str(line), Entry(line), None, False, "", row) for line, row in cells.items()]
    names = {person.email: person.name for person in roster.people}
    found, seen, on_line = [], set(), Counter[int]()
    for entry in roster.entries:
        on_line[entry.line] += 1
        key, person = f"{entry.line}.{on_line[entry.line]}", None
        if entry.person is None:
            status = "Skipped" if entry.is_skipped else "Left out"
        elif (email := entry.person.email) in known or email in seen:
            status = known.get(email, "Repeated")
        else:
            status = "Skipped" if entry.is_skipped else "New"
            person = Person(entry.person.name or names.get(email, ""), email)
            if not entry.is_skipped:
                seen.add(email)
        is_ticked = bool(person) and ticks.get(key, not entry.is_skipped)
        found.append(Line(key, entry, person, is_ticked, status, cells.get(entry.line, [])))
    return found
