"""Which columns of a table make up the name. Unless that is plain, the sender is asked."""

from workshops.rosters.headings import (
    Holds,
    is_about_another,
    is_second_surname,
    may_mean_given_name,
    meaning_of,
    mentions_half_a_name,
    party_of,
    plain_words,
    roles_in,
)
from workshops.rosters.likeness import could_be_name, echo, is_one_word, is_particle, looks_like_name
from workshops.rosters.roster import Roster, Row, quoted, split_address
from workshops.rosters.sample import Sample


def name_columns(header: Row | None, rows: list[Row], address: int, roster: Roster) -> list[int]:
    """The columns that make up a name, in the order in which to join them."""
    table = Sample(header, [row for row in rows if "@" in row.cell(address)] or rows, address)
    if not table.rows:
        return []
    found = _by_heading(table)
    if found and (namesakes := _of_the_addressee(table, found)):
        raise table.ask([*found, *namesakes], "name")
    # Each name may stand with its address, as in "Ada <ada@example.edu>".
    if table.mostly(lambda row: split_address(row.cell(address))[0]):
        if not found:
            _ask_if_half(table, address)
            return []
        is_half = len(found) == 1 and _is_short(table, found[0])
        if is_half and table.mostly(lambda row: _words_beyond(row, address, found[0])):
            raise table.ask([address, *found], "name")
    if not found and (found := _by_content(table)):
        example = " ".join(table.rows[0].cell(column) for column in found)
        roster.note(
            table.rows[0].line, f"no heading says where the names are. This one is read as {quoted(example)}."
        )
    if len(found) == 1:
        _ask_if_half(table, found[0])
    for column in _between(table, found) or _beside_unconfirmed(table, found):
        roster.note(
            table.rows[0].line, f"the column {quoted(table.heading(column))} is left out of the names."
        )
    for column in table.headed(Holds.NAME) if not found else []:
        roster.note(table.rows[0].line, f"{quoted(table.rows[0].cell(column))} is not taken for a name.")
    return found


def _of_the_addressee(table: Sample, names: list[int]) -> list[int]:
    """With "Customer email" for the address, "Customer name" has a better claim than "Staff name"."""
    party = party_of(table.heading(table.address))
    if not party or any(party_of(table.heading(column)) == party for column in names):
        return []
    return [column for column in _unexplained(table) if party_of(table.heading(column)) == party]


def with_other_parts(header: Row | None, rows: list[Row], first: int, last: int) -> list[int]:
    """The two halves, with any middle name, "van" and second surname."""
    table = Sample(header, rows)
    middle, second = table.headed(Holds.MIDDLE_NAME)[:1], table.headed(Holds.SECOND_LAST_NAME)[:1]
    middle += [c for c in _between(table, [first, last]) if all(is_particle(r.cell(c)) for r in table.rows)]
    if is_second_surname(table.heading(last + 1), table.heading(last)) and not table.contains(last, last + 1):
        second = second or [last + 1]
    return list(dict.fromkeys([first, *(column for column in middle if column != last), last, *second]))


def _between(table: Sample, parts: list[int]) -> list[int]:
    """A column of words that stands alone between two parts of a name may be a third."""
    return [
        column
        for column in table.all
        if column not in parts
        and {column - 1, column + 1} <= set(parts)
        and table.heading(column)
        and not is_about_another(table.heading(column))
        and table.is_wordy(column)
    ]


def _beside_unconfirmed(table: Sample, parts: list[int]) -> list[int]:
    """Unless the addresses spell it out, "Ana Maria" may be a whole name or only half of one."""
    if len(parts) != 1 or table.is_spelled(parts[0]):
        return []
    return [
        column
        for column in _unexplained(table)
        if table.heading(column) and not meaning_of(table.heading(column)) and column != parts[0]
    ][:3]


def _by_heading(table: Sample) -> list[int]:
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
            return [column]
        if not whole:
            raise table.ask([column, half], "name")
        # "Name" is the other half beside "Surname" or "Vorname".
        return [half, column] if first else [column, half]
    return _with_other_half(table, (first or last)[0]) if first or last else []


def _one_of(table: Sample, columns: list[int]) -> int:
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


def _unexplained(table: Sample) -> list[int]:
    """The columns that could hold names, for all that their headings say."""
    return [
        column
        for column in table.all
        if table.mostly(lambda row, column=column: could_be_name(row.cell(column)))  # type: ignore[misc]
        and not table.is_constant(column)
        and not is_about_another(table.heading(column))
        and meaning_of(table.heading(column)) not in (Holds.ADDRESS, Holds.OTHER_ADDRESS)
    ]


def _ask_if_half(table: Sample, name: int) -> None:
    """A heading in words that are unknown here may stand over the rest of the name, wherever it is."""
    is_doubtful = may_mean_given_name(table.heading(name)) and not table.is_spelled(name)
    is_short, columns = is_doubtful or _is_short(table, name), table.all
    if table.header and len(table.header.cells) - 1 in (name, table.address):
        # A row that runs on past such a last heading is refused by itself.
        columns = range(len(table.header.cells))

    def could_be_the_rest(column: int) -> bool:
        heading = table.heading(column)
        if not table.is_wordy(column) or (table.is_constant(column) and not table.is_echoed(column)):
            return False
        if not table.mostly(lambda row: _words_beyond(row, column, name), column):
            return False
        if mentions_half_a_name(heading):
            return True
        if is_about_another(heading) or meaning_of(heading) in (Holds.ADDRESS, Holds.OTHER_ADDRESS):
            return False
        return is_short or table.mostly(
            lambda row: echo(" ".join(_words_beyond(row, column, name)), row.cell(table.address)) >= 0
        )

    if others := list(filter(could_be_the_rest, columns)):
        raise table.ask([name, *others], "name")


def _is_short(table: Sample, name: int) -> bool:
    """Many given names are two words, as "Ana Maria" is, so a good few single words are enough."""
    names = [row.name_in(name) for row in table.rows if row.cell(name)]
    return sum(map(is_one_word, names)) * 4 >= len(names)


def _words_beyond(row: Row, column: int, name: int) -> set[str]:
    """What the column would add to the name. A user name, such as "asilva", is only the address again."""
    known = plain_words(row.name_in(name))
    cell = row.name_in(column)
    is_user_name = any(other.startswith(f"{cell}@") for other in row.cells)
    return set() if is_user_name else set(plain_words(cell)) - set(known)


def _with_other_half(table: Sample, half: int) -> list[int]:
    others = [column for column in _unexplained(table) if column != half]
    if not others or (table.is_spelled(half) and not any(map(table.is_echoed, others))):
        return [] if table.is_constant(half) else [half]
    raise table.ask([half, *others], "name")


def _by_content(table: Sample) -> list[int]:
    wordy = _unexplained(table)
    echoed = list(filter(table.is_echoed, wordy))
    for column in filter(table.is_spelled, echoed):
        if all(table.contains(column, other) for other in echoed):
            # Where a row names two people, the address may be the manager's, in any language.
            rivals = [
                c for c in wordy if c not in echoed and table.heading(c) and _holds_full_names(table, c)
            ]
            if rivals:
                raise table.ask([column, *rivals], "name")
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


def _holds_full_names(table: Sample, column: int) -> bool:
    return table.mostly(lambda row: looks_like_name(row.cell(column)))
