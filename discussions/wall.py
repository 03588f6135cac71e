"""Written answers cut into pages that can be read from the back of the room."""

import unicodedata
from collections.abc import Sequence
from math import ceil

from discussions.results import Note

# What room.css has room for at its smallest comfortable size, with one line of a note as the unit.
COLUMNS = 3
LINE_WIDTH = 38
PAGE_LINES = 18
# A note's padding, its name and votes, and the gap below it.
NOTE_TRIM = 2.5


def _lines(note: Note) -> int:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in note.text)
    return ceil((len(note.text) + wide) / LINE_WIDTH)


def wall_pages(notes: Sequence[Note], columns: int = COLUMNS) -> list[list[Note]]:
    """Rows of notes, as many to a page as fit. There is always a page, even if it is empty."""
    pages: list[list[Note]] = [[]]
    room: float = PAGE_LINES
    for start in range(0, len(notes), columns):
        row = notes[start : start + columns]
        height = max(map(_lines, row)) + NOTE_TRIM
        if height > room and pages[-1]:
            pages.append([])
            room = PAGE_LINES
        pages[-1] += row
        room -= height
    return pages
