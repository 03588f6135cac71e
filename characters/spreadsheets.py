"""Write a table as CSV or XLSX so that Excel shows people's text whole, and as text."""

import csv
import io
import re
from dataclasses import dataclass
from datetime import datetime

import xlsxwriter

Cell = str | int | datetime | None

# Excel holds 32,767 UTF-16 units in a cell, and an emoji takes two.
CELL_UNITS = 32_000
_FORMULA_START = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# Where the list separator is a semicolon, Excel overlooks our quotation marks, and starts a new cell at
# each semicolon and line break inside a text.
_FORMULA_WITHIN = re.compile(r'([;\r\n])(?=(?:[^\S\r\n]|")*+[=+\-@＝＋－＠])')


@dataclass(frozen=True)
class Table:
    title: str
    headings: list[str]
    rows: list[list[Cell]]


def as_csv(table: Table) -> bytes:
    table = _spilled(table)
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(_csv_cell, table.headings))
    writer.writerows(map(_csv_cell, row) for row in table.rows)
    # Without the byte order mark, Excel guesses an older encoding and garbles names.
    return output.getvalue().encode("utf-8-sig")


def as_xlsx(table: Table) -> bytes:
    table = _spilled(table)
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet(table.title)
        heading_style = book.add_format({"bold": True, "text_wrap": True, "valign": "top", "bottom": 1})
        date_style = book.add_format({"num_format": "yyyy-mm-dd hh:mm", "valign": "top"})
        number_style = book.add_format({"valign": "top"})
        text_style = book.add_format({"text_wrap": True, "valign": "top"})
        for column, heading in enumerate(table.headings):
            sheet.write_string(0, column, heading, heading_style)
            longest = max((len(str(row[column] or "")) for row in table.rows), default=0)
            sheet.set_column(column, column, min(max(longest + 2, 14), 60))
        for line, row in enumerate(table.rows, start=1):
            for column, cell in enumerate(row):
                if isinstance(cell, datetime):
                    sheet.write_datetime(line, column, cell, date_style)
                elif isinstance(cell, int):
                    sheet.write_number(line, column, cell, number_style)
                elif cell:
                    sheet.write_string(line, column, cell, text_style)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(table.rows), len(table.headings) - 1)
    return output.getvalue()


def _csv_cell(cell: Cell) -> str | int | None:
    if isinstance(cell, datetime):
        return cell.strftime("%Y-%m-%d %H:%M")
    if isinstance(cell, str):
        return ("'" if _FORMULA_START.match(cell) else "") + _FORMULA_WITHIN.sub(r"\1'", cell)
    return cell


def _spilled(table: Table) -> Table:
    """Continue a column's overlong texts in further columns beside it."""
    columns = range(len(table.headings))
    wide = [column for column in columns if any(_may_overflow(row[column]) for row in table.rows)]
    headings, rows = list(table.headings), [list(row) for row in table.rows]
    for column in reversed(wide):
        pieces = [_pieces(row[column]) for row in rows]
        width = max(map(len, pieces))
        headings[column + 1 : column + 1] = [f"{headings[column]} (part {n})" for n in range(2, width + 1)]
        for row, parts in zip(rows, pieces, strict=True):
            row[column : column + 1] = parts + [None] * (width - len(parts))
    return Table(table.title, headings, rows)


def _may_overflow(cell: Cell) -> bool:
    return isinstance(cell, str) and 2 * len(cell) > CELL_UNITS


def _pieces(cell: Cell) -> list[Cell]:
    if not isinstance(cell, str) or not cell:
        return [cell]
    pieces: list[Cell] = []
    while cell:
        # Decoding drops half an emoji at the cut, which leaves it whole for the next piece.
        piece = cell.encode("utf-16-le")[: 2 * CELL_UNITS].decode("utf-16-le", "ignore")
        pieces.append(piece)
        cell = cell[len(piece) :]
    return pieces
