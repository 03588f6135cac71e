"""What reading a roster gives: people, what was wrong, and what was assumed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from accounts.models import NAME_LENGTH

MAX_PEOPLE = 5000
# Titles and headings are rows too.
MAX_ROWS = MAX_PEOPLE + 100
MAX_COLUMNS = 500
NOBODY = "No email address was found. Each person needs one."
TOO_MANY = f"The roster has more than {MAX_PEOPLE:,} rows. Split it up."


class RosterError(ValueError):
    """The whole roster cannot be read. The text says why."""


class Person(NamedTuple):
    name: str
    email: str


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def quoted(text: str) -> str:
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def address_in(cell: str) -> str | None:
    """The cell's address, if that is all it holds."""
    if "@" not in cell or len(cell) > 270:
        return None
    address = cell.lower().strip(" <>\"',;").removeprefix("mailto:").removesuffix(".").replace("’", "'")
    try:
        validate_email(address)
    except ValidationError:
        return None
    return address if len(address) <= 254 else None


@dataclass
class Roster:
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _names: dict[str, str] = field(default_factory=dict)
    _rows: int = 0

    @property
    def people(self) -> list[Person]:
        return [Person(name, email) for email, name in self._names.items()]

    def add(self, line: int, name: str, typed_address: str) -> None:
        address = address_in(typed_address)
        if not typed_address:
            self.refuse(line, f"{quoted(name) if name else 'this row'} has no email address.")
        elif typed_address.count("@") > 1:
            self.refuse(line, f"{quoted(typed_address)} holds more than one email address.")
        elif address is None:
            self.refuse(line, f"{quoted(typed_address)} is not a valid email address.")
        elif len(name) > NAME_LENGTH:
            self.refuse(line, f"the name {quoted(name)} is longer than {NAME_LENGTH} characters.")
        elif "\ufffd" in name:
            self.refuse(line, f"a letter of {quoted(name)} was lost when the file was saved. Type it again.")
        else:
            self._count_row()
            # Mail programs repeat the address where they know no name, and others must not see it.
            name = "" if address_in(name) else name
            kept = self._names[address] = self._names.get(address) or name
            if name and name.casefold() != kept.casefold():
                self.note(line, f"{address} is repeated as {quoted(name)}. The name {quoted(kept)} is kept.")

    def refuse(self, line: int, cause: str) -> None:
        self._count_row()
        self.problems.append(f"Line {line}: {cause}")

    def note(self, line: int, remark: str) -> None:
        self.notes.append(f"Line {line}: {remark}")

    def _count_row(self) -> None:
        self._rows += 1
        if self._rows > MAX_PEOPLE:
            raise RosterError(TOO_MANY)
