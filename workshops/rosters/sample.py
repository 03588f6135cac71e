"""What a table's columns look like, and how to ask the sender about them."""

from collections.abc import Callable
from typing import Literal

from workshops.rosters.headings import Holds, meaning_of
from workshops.rosters.likeness import could_be_name, echo, spells
from workshops.rosters.roster import Question, Row, quoted

_SAMPLE_ROWS = 200


class Sample:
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
