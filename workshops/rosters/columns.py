"""Which column of a table holds the address. Unless that is plain, the sender is asked."""

from collections import Counter

from workshops.rosters.headings import (
    Holds,
    is_about_another,
    is_own_address,
    may_be_serving,
    meaning_of,
    party_of,
    roles_in,
)
from workshops.rosters.likeness import is_made_of_a_name
from workshops.rosters.roster import NOBODY, RosterError, Row, address_in, quoted, split_address
from workshops.rosters.sample import Sample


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
    table = Sample(header, [row for row in rows if "@" in "".join(row.cells)])
    cells = [(column, cell) for row in table.rows for column, cell in enumerate(row.cells) if "@" in cell]
    counts = Counter(column for column, cell in cells if address_in(split_address(cell)[1]))
    counts = counts or Counter(column for column, _ in cells)
    if not counts:
        if mistyped := Sample(header, rows).headed(Holds.ADDRESS):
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


def _may_be_anothers(table: Sample) -> bool:
    heading = table.heading(table.address)
    if len(table.rows) > 1 and len({row.cell(table.address).lower() for row in table.rows}) == 1:
        # One address for several people is an office's.
        names = [
            column for holds in (Holds.NAME, Holds.PERSON, Holds.LAST_NAME) for column in table.headed(holds)
        ]
        return any(len({row.cell(column) for row in table.rows}) > 2 for column in names)
    # Under a heading that is unknown here, addresses that spell out other names are someone else's.
    is_doubtful = meaning_of(heading) is Holds.OTHER_ADDRESS or (
        meaning_of(heading) is None and table.mostly(lambda row: is_made_of_a_name(row.cell(table.address)))
    )
    if not is_doubtful or is_own_address(heading):
        return False
    named = [column for column in table.all if column != table.address and meaning_of(table.heading(column))]
    # "Instructor email" belongs with "Instructor name", and not with "Student".
    strangers = [c for c in named if not roles_in(heading) & roles_in(table.heading(c)) and table.is_wordy(c)]
    return bool(strangers) and not any(map(table.is_echoed, strangers))


def _has_second_party(table: Sample, address_columns: list[int]) -> bool:
    """A booking names and addresses both its customer and the staff who serve them. Either may be meant."""
    if not may_be_serving(table.heading(table.address)):
        return False
    named = {party_of(table.heading(column)) for column in table.all if column not in address_columns}
    addressed = {party_of(table.heading(column)) for column in address_columns if column != table.address}
    return bool(named & addressed - {"", party_of(table.heading(table.address))})
