"""Which columns of a table hold the address and the name."""

from collections import Counter

from workshops.rosters.headings import Holds, meaning_of, plain_words
from workshops.rosters.roster import NOBODY, Roster, RosterError, Row, address_in, quoted

_SAMPLE_ROWS = 200


def _meanings(header: Row | None) -> dict[Holds, list[int]]:
    columns: dict[Holds, list[int]] = {}
    for column, heading in enumerate(header.cells if header else []):
        if holds := meaning_of(heading):
            columns.setdefault(holds, []).append(column)
    return columns


def _ambiguous(
    header: Row | None, rows: list[Row], columns: list[int], what: str, heading: str
) -> RosterError:
    row = header or rows[0]
    choices = " and ".join(quoted(row.cell(column)) for column in columns[:4])
    return RosterError(
        f"Line {row.line}: the columns of {choices} could each hold the {what}. "
        f"Give only the right one the heading “{heading}”."
    )


def address_column(header: Row | None, rows: list[Row]) -> int:
    rows, meanings = rows[:_SAMPLE_ROWS], _meanings(header)
    counts = Counter(column for row in rows for column, cell in enumerate(row.cells) if "@" in cell)
    plainly, loosely = meanings.get(Holds.ADDRESS, []), meanings.get(Holds.OTHER_ADDRESS, [])
    common = sorted(column for column, count in counts.items() if count * 2 > max(counts.values()))
    columns = [c for c in plainly if counts[c]] or [c for c in loosely if c in common] or common or plainly
    if not columns:
        raise RosterError(NOBODY)
    if any(len({address_in(row.cell(column)) for column in columns} - {None}) > 1 for row in rows):
        raise _ambiguous(header, rows, columns, "address", "Email")
    return max(columns, key=lambda column: counts[column])


def name_columns(header: Row | None, rows: list[Row], address: int, roster: Roster) -> list[int]:
    """The columns that make up a name, in the order in which to join them."""
    meanings = _meanings(header)
    whole, first, middle, last = (
        [column for column in meanings.get(holds, []) if any(row.cell(column) for row in rows)]
        for holds in (Holds.NAME, Holds.FIRST_NAME, Holds.MIDDLE_NAME, Holds.LAST_NAME)
    )
    rows = [row for row in rows[:_SAMPLE_ROWS] if "@" in row.cell(address)]
    if whole and bool(first) != bool(last):
        # "Name" is the other half beside "Surname" or "Vorname", unless it repeats that half.
        half = (first or last)[0]
        if not _most([row.cell(half) in row.cell(whole[0]) for row in rows]):
            return [half, whole[0]] if first else [whole[0], half]
    if first and last and not (whole and all(row.cell(whole[0]) for row in rows)):
        return first[:1] + middle[:1] + last[:1]
    if len(whole) > 1 and any(len({row.cell(column) for column in whole}) > 1 for row in rows):
        raise _ambiguous(header, rows, whole, "name", "Name")
    if whole:
        return whole[:1]
    if Holds.NAME in meanings and not (first or last):
        return []
    guessed = _by_content(header, rows, address, first + last or meanings.get(Holds.PERSON, []))
    if guessed and rows:
        example = " ".join(rows[0].cell(column) for column in guessed)
        if header is None or len(guessed) > 1 or not meaning_of(header.cell(guessed[0])):
            roster.note(
                rows[0].line, f"no heading says where the names are. This one is read as {quoted(example)}."
            )
    return guessed


def _most(answers: list[bool]) -> bool:
    return sum(answers) * 2 > len(answers)


def _by_content(header: Row | None, rows: list[Row], address: int, hinted: list[int]) -> list[int]:
    width = max((len(row.cells) for row in rows), default=0)
    wordy = [column for column in range(width) if _most([_could_be_name(row.cell(column)) for row in rows])]
    hinted = [column for column in hinted if column in wordy]
    # People's addresses mostly echo their names, and departments' names do not.
    echoed = [c for c in wordy if _most([_echo(row.cell(c), row.cell(address)) >= 0 for row in rows])]
    spaced = [c for c in wordy if _most([" " in row.cell(c) for row in rows])]
    if whole := [column for column in echoed if column in spaced] if len(echoed) != 2 else []:
        return whole[:1]
    if len(echoed) == 2:
        left, right = echoed
        for one, other in (echoed, echoed[::-1]):
            if _most([row.cell(other).casefold() in row.cell(one).casefold() for row in rows]):
                return [one]
        later = [
            _echo(row.cell(left), row.cell(address)) > _echo(row.cell(right), row.cell(address))
            for row in rows
        ]
        return [right, left] if _most(later) else echoed
    if len(hinted) == 1:
        return hinted
    people = len({row.cell(address).lower() for row in rows})
    distinct = [c for c in wordy if len({row.cell(c) for row in rows}) * 4 > people * 3]
    if len(wordy) <= 1:
        return distinct
    if len(whole := [column for column in spaced if column in distinct]) == 1:
        return whole
    if header is None and len(distinct) == 2 and distinct[1] == distinct[0] + 1 and not spaced:
        return distinct
    raise _ambiguous(header, rows, wordy, "name", "Name")


def _could_be_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not any(letter.isdigit() or letter in "@_" for letter in cell)


def _echo(cell: str, address: str) -> int:
    """Where a word of the cell first comes in the address, or -1."""
    mailbox = "".join(plain_words(address.partition("@")[0]))
    places = [mailbox.find(word) for word in plain_words(cell) if len(word) > 2 or word == mailbox[:2]]
    return min((place for place in places if place >= 0), default=-1)
