"""Finding the people's table among a report's titles, summaries and further tables."""

import re
from dataclasses import dataclass, field

from workshops.rosters.headings import Holds, is_about_another, meaning_of
from workshops.rosters.likeness import looks_like_name
from workshops.rosters.roster import Row, address_in, split_address

_ADDRESSES = {Holds.ADDRESS, Holds.OTHER_ADDRESS}
_NAMES = {Holds.NAME, Holds.FIRST_NAME, Holds.LAST_NAME}
_NUMBERED = re.compile(r"\d+\. \D")
_OF_A_MEETING = re.compile("meeting|topic|webinar")
_SUMMARY = re.compile(r"(summary|totals|statistics|notes|legend|key):?", re.I)
_NOT_COMING = re.compile(r"wait(ing)?[ -]?list|declined|cancell?ed|withdrawn|dropped|host|panell?ist", re.I)


@dataclass
class Section:
    header: Row | None = None
    rows: list[Row] = field(default_factory=list)
    title: Row | None = None

    @property
    def is_set_apart(self) -> bool:
        return bool(self.title and _NOT_COMING.search(self.title.filled[0]))

    @property
    def all_rows(self) -> list[Row]:
        return [row for row in (self.title, self.header, *self.rows) if row]


def has_address(row: Row) -> bool:
    return any(address_in(split_address(cell)[1]) for cell in row.cells if "@" in cell)


def is_header(row: Row) -> bool:
    if any("@" in cell for cell in row.cells):
        return False
    meanings = _meanings(row)
    if any(re.search(r"\be-?mail", cell, re.I) for cell in row.cells) and len(row.filled) > 1:
        return bool(meanings) or any(map(is_about_another, row.filled))
    return bool(meanings - {Holds.OTHER_ADDRESS, Holds.PERSON}) or (bool(meanings) and len(row.filled) > 1)


def _meanings(row: Row) -> set[Holds]:
    return {holds for cell in row.filled if (holds := meaning_of(cell))}


def find_people(rows: list[Row]) -> tuple[Section, list[Section]]:
    """The section that lists the people, and the rest."""
    top, *headed = _split(rows)
    if not headed or _starts_with_people(top, headed[0]):
        return Section(rows=rows), []
    # The first that lists people. A meeting's summary above it names only the organiser.
    main = max(headed, key=_weight)
    if main.header and _is_person(main.header, main.rows):
        return Section(rows=rows), []
    others = [top]
    for section in headed:
        if section is main:
            continue
        if _continues(section, main):
            main.rows = sorted(main.rows + section.rows, key=lambda row: row.line)
            section = Section(title=section.title)
        others.append(section)
    top.rows += [main.title] if main.title and main is headed[0] else []
    return main, [section for section in others if section.all_rows]


def _headings(section: Section) -> list[str]:
    return [cell.casefold() for cell in section.header.filled] if section.header else []


def _weight(section: Section) -> tuple[bool, bool]:
    people = [row for row in section.rows if "@" in "".join(row.cells)]
    is_named = bool(section.header and _meanings(section.header) - _ADDRESSES)
    is_summary = len(people) == 1 and (not is_named or any(map(_OF_A_MEETING.match, _headings(section))))
    return bool(people) and not section.is_set_apart, not is_summary


def _continues(section: Section, main: Section) -> bool:
    """Two lists that were put together, with no title between or with titles like "Group A" and "Group B"."""
    if _headings(section) != _headings(main) or section.is_set_apart:
        return False
    first, second = (each.title.filled[0].split()[0] if each.title else "" for each in (main, section))
    return second in ("", first)


def _is_person(header: Row, rows: list[Row]) -> bool:
    """Whether it is only someone with "Student" for a role, and nothing where the others have addresses."""
    addressed = next(filter(has_address, rows), header)
    above = [header.cell(column) for column, cell in enumerate(addressed.cells) if "@" in cell]
    return _meanings(header) == {Holds.PERSON} and bool(above) and not any(above)


def _starts_with_people(top: Section, below: Section) -> bool:
    """Whether rows above the first headings are filled in like the table's own, and so are no titles."""
    width = len(_headings(below))
    return any(
        has_address(row)
        and len(row.filled) >= width
        and not row.filled[0].endswith(":")
        and (address_in(row.filled[0]) or not is_about_another(row.filled[0]))
        for row in top.rows
    )


def _split(rows: list[Row]) -> list[Section]:
    sections = [Section()]
    after_gap = {row.line for before, row in zip(rows, rows[1:], strict=False) if row.line > before.line + 1}
    after_gap.update(row.line for row in rows[:1])
    last_address = max((row.line for row in rows if "@" in "".join(row.cells)), default=0)
    for before, row in zip([None, *rows], rows, strict=False):
        section = sections[-1]
        if section.header and row.line > last_address and _SUMMARY.fullmatch(" ".join(row.filled)):
            sections.append(Section(title=row))
            continue
        title = before if before and section.rows and _is_title(before, before.line in after_gap) else None
        if not _starts_section(row, section, title, row.line in after_gap):
            section.rows.append(row)
        elif section.header and not section.rows and row.line not in after_gap:
            # Of two rows of headings, the one that says more.
            section.header = max(row, section.header, key=lambda each: len(_meanings(each)))
        else:
            sections.append(Section(row, title=section.rows.pop() if title else None))
    return sections


def _is_title(row: Row, is_after_gap: bool) -> bool:
    text = row.filled[0]
    stands_out = is_after_gap or _NUMBERED.match(text) or _NOT_COMING.search(text) or text.endswith(":")
    return len(row.filled) == 1 and "@" not in text and bool(stands_out) and not _is_someone(text)


def _is_someone(text: str) -> bool:
    return looks_like_name(text) and not _NOT_COMING.search(text) and not text.endswith("Details")


def _starts_section(row: Row, section: Section, title: Row | None, is_after_gap: bool) -> bool:
    if "@" in "".join(row.cells):
        return False
    if section.header and title and _NUMBERED.match(title.filled[0]):
        return True
    if not is_header(row):
        return False
    meanings = _meanings(row)
    if section.header is None and not any(map(has_address, section.rows[-1:])):
        return True
    # Someone without an address may have "Student" for a role, which alone makes no row of headings.
    if is_after_gap or title:
        return bool(meanings - {Holds.PERSON})
    is_repeat = [cell.casefold() for cell in row.filled] == _headings(section)
    return is_repeat or bool(meanings & _ADDRESSES and (meanings & _NAMES or not section.rows))
