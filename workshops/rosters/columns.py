"""Which columns of a table hold the address and the name. Unless that is plain, the sender is asked."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from workshops.rosters.headings import (
    Holds,
    is_about_another,
    is_own_address,
    may_be_serving,
    meaning_of,
    party_of,
    roles_in,
)
from workshops.rosters.likeness import could_be_name, echo, spells
from workshops.rosters.roster import (
    NOBODY,
    Question,
    Roster,
    RosterError,
    Row,
    address_in,
    quoted,
    split_address,
)

_SAMPLE_ROWS = 200


class _Columns:
    """A table's columns, as their headings and a sample of their rows show them."""

    def __init__(self, header: Row | None, rows: list[Row], address: int = 0) -> None:
        self.header, self.rows, self.address = header, rows[:_SAMPLE_ROWS], address
        self.all = range(max((len(row.cells) for row in self.rows), default=0))

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def headed(self, holds: Holds) -> list[int]:
        """Those that hold something, the fullest first."""
        found = [column for column in self.all if meaning_of(self.heading(column)) is holds]
        return sorted(filter(self.fullness, found), key=self.fullness, reverse=True)

    def fullness(self, column: int) -> int:
        return sum(bool(row.cell(column)) for row in self.rows)

    def mostly(self, test: Callable[[Row], object], column: int | None = None) -> bool:
        """Whether it is true of most rows, or of most that have something in the column."""
        rows = [row for row in self.rows if column is None or row.cell(column)]
        return sum(bool(test(row)) for row in rows) * 2 > len(rows)

    def is_wordy(self, column: int) -> bool:
        return self.mostly(lambda row: could_be_name(row.cell(column)), column)

    def is_constant(self, column: int) -> bool:
        people = {row.cell(self.address).lower() for row in self.rows if row.cell(column)}
        values = {row.cell(column).casefold() for row in self.rows} - {""}
        return len(people) > 1 and len(values) == 1

    def is_varied(self, column: int) -> bool:
        people = {row.cell(self.address).lower() for row in self.rows}
        return len({row.cell(column) for row in self.rows}) * 4 > len(people) * 3

    def is_echoed(self, column: int) -> bool:
        """People's addresses mostly echo their names, and departments' names do not."""
        return self.mostly(lambda row: echo(row.cell(column), row.cell(self.address)) >= 0)

    def is_spelled(self, column: int) -> bool:
        return self.mostly(lambda row: spells(row.cell(column), row.cell(self.address)))

    def contains(self, column: int, part: int) -> bool:
        return self.mostly(lambda row: row.cell(part).casefold() in row.cell(column).casefold(), part)

    def ask(self, columns: list[int], about: Literal["address", "name"]) -> Question:
        row = self.header or self.rows[0]
        named = " and ".join(
            f"column {column + 1}, {quoted(self.heading(column) or self.rows[0].cell(column))},"
            for column in sorted(columns)[:6]
        )
        return Question(_QUESTIONS[about, len(columns) > 1].format(line=row.line, columns=named), about)


_QUESTIONS = {
    ("address", True): "Line {line}: {columns} could each hold the address.",
    ("address", False): "Line {line}: the only addresses are in {columns} and they may be someone else’s.",
    ("name", True): "Line {line}: {columns} could each hold the name, or half of it.",
    ("name", False): "Line {line}: {columns} may or may not hold the name.",
}


def column_called(choice: str, header: Row | None, width: int) -> int:
    """The column with this number or heading."""
    headings = [cell.casefold() for cell in header.cells] if header else []
    wanted = choice.strip().casefold()
    if wanted.isdecimal() and len(wanted) < 5 and 0 < int(wanted) <= width:
        return int(wanted) - 1
    if wanted and headings.count(wanted) == 1:
        return headings.index(wanted)
    if headings.count(wanted) > 1:
        raise RosterError(f"More than one column is headed {quoted(choice)}. Give its number.")
    known = ", ".join(map(quoted, header.filled[:30])) if header else f"numbered 1 to {width}"
    raise RosterError(f"There is no column {quoted(choice)}. The columns are {known}.")


def address_column(header: Row | None, rows: list[Row]) -> int:
    table = _Columns(header, [row for row in rows if "@" in "".join(row.cells)])
    cells = [(column, cell) for row in table.rows for column, cell in enumerate(row.cells) if "@" in cell]
    counts = Counter(column for column, cell in cells if address_in(split_address(cell)[1]))
    counts = counts or Counter(column for column, _ in cells)
    if not counts:
        if mistyped := _Columns(header, rows).headed(Holds.ADDRESS):
            return mistyped[0]
        raise RosterError(NOBODY)
    own = [column for column in counts if not is_about_another(table.heading(column))]
    common = [column for column in own if counts[column] * 2 > max(counts[other] for other in own)]
    columns = [column for column in table.headed(Holds.ADDRESS) if counts[column]] or common
    if not columns:
        raise table.ask(list(counts), "address")

    def addresses(row: Row) -> set[str | None]:
        return {address_in(split_address(row.cell(column))[1]) for column in columns} - {None}

    if any(len(addresses(row)) > 1 for row in table.rows):
        raise table.ask(columns, "address")
    table.address = max(columns, key=counts.__getitem__)
    if _may_be_anothers(table) or _has_second_party(table, own):
        raise table.ask(list(counts), "address")
    return table.address


def _may_be_anothers(table: _Columns) -> bool:
    heading = table.heading(table.address)
    if len({row.cell(table.address).lower() for row in table.rows}) == 1:
        # One address for several people is an office's.
        names = [
            column for holds in (Holds.NAME, Holds.PERSON, Holds.LAST_NAME) for column in table.headed(holds)
        ]
        return any(len({row.cell(column) for row in table.rows}) > 2 for column in names)
    if meaning_of(heading) is not Holds.OTHER_ADDRESS or is_own_address(heading):
        return False
    named = [column for column in table.all if column != table.address and meaning_of(table.heading(column))]
    # "Instructor email" belongs with "Instructor name", and not with "Student".
    strangers = [c for c in named if not roles_in(heading) & roles_in(table.heading(c)) and table.is_wordy(c)]
    return bool(strangers) and not any(map(table.is_echoed, strangers))


def _has_second_party(table: _Columns, address_columns: list[int]) -> bool:
    """A booking names and addresses both its customer and the staff who serve them. Either may be meant."""
    if not may_be_serving(table.heading(table.address)):
        return False
    named = {party_of(table.heading(column)) for column in table.all if column not in address_columns}
    addressed = {party_of(table.heading(column)) for column in address_columns if column != table.address}
    return bool(named & addressed - {"", party_of(table.heading(table.address))})


def name_columns(header: Row | None, rows: list[Row], address: int, roster: Roster) -> list[int]:
    """The columns that make up a name, in the order in which to join them."""
    table = _Columns(header, [row for row in rows if "@" in row.cell(address)] or rows, address)
    if not table.rows:
        return []
    found = _by_heading(table)
    if found and (namesakes := _of_the_addressee(table, found)):
        raise table.ask([*found, *namesakes], "name")
    if not found and table.mostly(lambda row: split_address(row.cell(address))[0]):
        return []  # Each name stands with its address, as in "Ada <ada@example.edu>".
    if not found and (found := _by_content(table)):
        example = " ".join(table.rows[0].cell(column) for column in found)
        roster.note(
            table.rows[0].line, f"no heading says where the names are. This one is read as {quoted(example)}."
        )
    for column in table.headed(Holds.NAME) if not found else []:
        roster.note(table.rows[0].line, f"{quoted(table.rows[0].cell(column))} is not taken for a name.")
    return found


def _of_the_addressee(table: _Columns, names: list[int]) -> list[int]:
    """With "Customer email" for the address, "Customer name" has a better claim than "Staff name"."""
    party = party_of(table.heading(table.address))
    if not party or any(party_of(table.heading(column)) == party for column in names):
        return []
    return [column for column in _unexplained(table) if party_of(table.heading(column)) == party]


def with_other_parts(header: Row | None, rows: list[Row], first: int, last: int) -> list[int]:
    """The two halves, with any middle name and second surname."""
    table = _Columns(header, rows)
    middle, second = table.headed(Holds.MIDDLE_NAME)[:1], table.headed(Holds.SECOND_LAST_NAME)[:1]
    return list(dict.fromkeys([first, *(column for column in middle if column != last), last, *second]))


def _by_heading(table: _Columns) -> list[int]:
    whole, person = (
        [column for column in table.headed(holds) if table.is_wordy(column) and not table.is_constant(column)]
        for holds in (Holds.NAME, Holds.PERSON)
    )
    first, last = table.headed(Holds.FIRST_NAME), table.headed(Holds.LAST_NAME)
    if first and last:
        # "Instructor first name" beside "First name" is someone else's.
        given, family = (min(half, key=lambda c: bool(roles_in(table.heading(c)))) for half in (first, last))
        fullness = max(table.fullness(given), table.fullness(family))
        for column in whole:
            is_whole = table.contains(column, given) and table.contains(column, family)
            if is_whole and table.fullness(column) >= fullness:
                return [column]
        if not (table.is_constant(given) and table.is_constant(family)):
            return with_other_parts(table.header, table.rows, given, family)
        first = last = []
    if whole or person:
        column = _one_of(table, whole or person)
        half = (first or last or [column])[0]
        if table.contains(column, half):
            return _unless_half(table, column)
        if not whole:
            raise table.ask([column, half], "name")
        # "Name" is the other half beside "Surname" or "Vorname".
        return [half, column] if first else [column, half]
    return _with_other_half(table, (first or last)[0]) if first or last else []


def _one_of(table: _Columns, columns: list[int]) -> int:
    """Of several names, the one that holds the rest, or the only one that the addresses echo."""
    fullest = [column for column in columns if table.fullness(column) == table.fullness(columns[0])]
    holding = [column for column in fullest if all(table.contains(column, other) for other in columns)]
    if holding:
        heading = table.heading(holding[0])
        is_doubtful = roles_in(heading) - roles_in(table.heading(table.address)) & {"contact", "faculty"}
        if not is_doubtful or table.is_echoed(holding[0]):
            return holding[0]
    elif len(echoed := list(filter(table.is_echoed, columns))) == 1 and table.is_spelled(echoed[0]):
        return echoed[0]
    raise table.ask(columns, "name")


def _unexplained(table: _Columns) -> list[int]:
    """The columns that could hold names, for all that their headings say."""
    return [
        column
        for column in table.all
        if table.mostly(lambda row, column=column: could_be_name(row.cell(column)))  # type: ignore[misc]
        and not table.is_constant(column)
        and not is_about_another(table.heading(column))
        and meaning_of(table.heading(column)) not in (Holds.ADDRESS, Holds.OTHER_ADDRESS)
    ]


def _unless_half(table: _Columns, name: int) -> list[int]:
    """Single words under "Name" may go with a column whose heading is missing or unknown here."""
    if table.mostly(lambda row: " " not in row.cell(name), name):
        for other in _unexplained(table):
            is_unheaded = table.header and table.header.cells[other : other + 1] == [""]
            is_beside = abs(other - name) == 1 and (
                is_unheaded or (table.heading(other) and table.is_varied(other))
            )
            if not table.contains(other, name) and (is_beside or table.is_echoed(other)):
                raise table.ask([name, other], "name")
    return [name]


def _with_other_half(table: _Columns, half: int) -> list[int]:
    others = [column for column in _unexplained(table) if column != half]
    if not others or (table.is_spelled(half) and not any(map(table.is_echoed, others))):
        return [] if table.is_constant(half) else [half]
    raise table.ask([half, *others], "name")


def _by_content(table: _Columns) -> list[int]:
    wordy = _unexplained(table)
    echoed = list(filter(table.is_echoed, wordy))
    for column in filter(table.is_spelled, echoed):
        if all(table.contains(column, other) for other in echoed):
            return [column]
    if len(echoed) == 2:
        left, right = echoed

        def is_later(row: Row) -> bool:
            return echo(row.cell(left), row.cell(table.address)) > echo(
                row.cell(right), row.cell(table.address)
            )

        return [right, left] if table.mostly(is_later) else echoed
    if len(wordy) == 1 and (echoed or (not table.heading(wordy[0]) and table.is_varied(wordy[0]))):
        return wordy
    if wordy:
        raise table.ask(wordy, "name")
    return []
