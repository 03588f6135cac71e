"""What reading a roster gives: people, what was wrong, and what was assumed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from email.utils import unquote
from typing import Literal, NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from accounts.models import NAME_LENGTH

MAX_PEOPLE = 5000
# Titles and headings are rows too.
MAX_ROWS = MAX_PEOPLE + 100
MAX_COLUMNS = 500
NOBODY = "No email address was found. Each person needs one."
TOO_MANY = f"The roster has more than {MAX_PEOPLE:,} rows. Split it up."
NO_NAMES = "0"
_NAMED_ADDRESS = re.compile(r"([^<>@]*)<([^<>]+)>")


class RosterError(ValueError):
    """The whole roster cannot be read. The text says why."""


class Question(RosterError):
    """The roster can be read in more than one way. `about` is the field of Choices that settles it."""

    def __init__(self, text: str, about: Literal["sheet", "address", "name"]) -> None:
        super().__init__(text)
        self.about = about


@dataclass(frozen=True)
class Choices:
    """What the sender has settled. A column is given by its heading, or by its number counting from 1."""

    encoding: str = ""
    sheet: str = ""
    address: str = ""
    # The whole name, or its first half, or NO_NAMES.
    name: str = ""
    last_name: str = ""


class Person(NamedTuple):
    name: str
    email: str


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def name_in(self, column: int) -> str:
        """The cell, less any address that stands with the name."""
        return split_address(self.cell(column))[0] or self.cell(column)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Entry(NamedTuple):
    """What came of a row, or of one person in a line of several."""

    line: int
    person: Person | None = None
    problem: str = ""
    # It is not taken for one of the people, though the sender may know better.
    is_skipped: bool = False
    typed: Person = Person("", "")


@dataclass
class Table:
    """The file's own rows, and the columns that are read, counting from 0."""

    header: Row | None
    rows: list[Row]
    address: int | None = None
    names: list[int] | None = None

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in [self.header or Row(0, []), *self.rows])


def quoted(text: str) -> str:
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def address_in(cell: str) -> str | None:
    """The cell's address, if that is all it holds."""
    if "@" not in cell or len(cell) > 270:
        return None
    # Brightspace puts # before a user name, which at many campuses is the address.
    address = (
        cell.lower().lstrip("#").strip(" <>\"',;").removeprefix("mailto:").removesuffix(".").replace("’", "'")
    )
    try:
        validate_email(address)
    except ValidationError:
        return None
    return address if len(address) <= 254 else None


def split_address(cell: str) -> tuple[str, str]:
    """The name and the address of a cell like "Ada <ada@example.edu>". Any other cell is all address."""
    named = _NAMED_ADDRESS.fullmatch(cell[:400])
    return (unquote(named[1].strip()), named[2]) if named else ("", cell)


@dataclass
class Roster:
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _names: dict[str, str] = field(default_factory=dict)
    _rows: int = 0
    entries: list[Entry] = field(default_factory=list)
    # How it was read, for the sender to check and change.
    table: Table | None = None
    encoding: str | None = None
    sheets: list[str] = field(default_factory=list)
    question: Question | None = None

    @property
    def people(self) -> list[Person]:
        return [Person(name, email) for email, name in self._names.items()]

    def add(self, line: int, name: str, typed_address: str) -> None:
        address = address_in(typed_address)
        cause = _fault(name, typed_address, address)
        if cause or not address:
            self.refuse(line, cause, Person(name, typed_address))
            return
        self._count_row()
        # Mail programs repeat the address where they know no name, and others must not see it.
        name = "" if address_in(name) else name
        self.entries.append(Entry(line, Person(name, address)))
        kept = self._names[address] = self._names.get(address) or name
        if name and name.casefold() != kept.casefold():
            self.note(line, f"{address} is repeated as {quoted(name)}. The name {quoted(kept)} is kept.")

    def refuse(self, line: int, cause: str, typed: Person | None = None) -> None:
        self._count_row()
        self.problems.append(f"Line {line}: {cause}")
        self.entries.append(Entry(line, problem=self.problems[-1], typed=typed or Person("", "")))

    def skip(self, line: int, name: str, typed_address: str) -> None:
        address = address_in(typed_address)
        person = Person(name, address) if address and not _fault(name, address, address) else None
        self.entries.append(Entry(line, person, is_skipped=True, typed=Person(name, typed_address)))

    def note(self, line: int, remark: str) -> None:
        self.notes.append(f"Line {line}: {remark}")

    def _count_row(self) -> None:
        self._rows += 1
        if self._rows > MAX_PEOPLE:
            raise RosterError(TOO_MANY)


def each_once(people: Iterable[Person]) -> list[Person]:
    """Each address once, with the first name that is given for it."""
    names: dict[str, str] = {}
    for name, email in people:
        names[email] = names.get(email) or name
    return [Person(name, email) for email, name in names.items()]


def _fault(name: str, typed_address: str, address: str | None) -> str:
    if not typed_address:
        return f"{quoted(name) if name else 'this row'} has no email address."
    if typed_address.count("@") > 1:
        return f"{quoted(typed_address)} holds more than one email address."
    if address is None:
        return f"{quoted(typed_address)} is not a valid email address."
    if len(name) > NAME_LENGTH:
        return f"the name {quoted(name)} is longer than {NAME_LENGTH} characters."
    if "\ufffd" in name:
        return f"a letter of {quoted(name)} was lost when the file was saved. Type it again."
    return ""
