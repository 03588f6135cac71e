"""People from running text: the To line of an email, or a name and an address on each line."""

import re

from accounts.text import tidy
from workshops.rosters.headings import meaning_of
from workshops.rosters.roster import Roster, quoted

_BREAKS = r"\s<>,;\"()\[\]"
# A word with an @, or whatever stands in angle brackets, where a mistyped address would be.
_ADDRESS = re.compile(rf"<([^<>\n]{{1,300}})>|(?<![^{_BREAKS}])([^{_BREAKS}@]*+@[^{_BREAKS}]*+)")
_LABEL = re.compile(r"^[ \t]*(to|cc|bcc|from):", re.I | re.M)
_EDGES = " ,;|:()[]–—-•*\t"


def read_address_list(text: str, roster: Roster) -> None:
    # Where mail has wrapped between a name and its address, the break moves to after the address.
    text = re.sub(r"(?<=[^>,;\n])(?<![>,;] )\n[ \t]+(<[^<>\n]{1,300}>)", " \\1\n", _LABEL.sub("", text))
    wrapped, started = "", False
    for number, line in enumerate(text.split("\n"), start=1):
        if not wrapped and (not line or line.isspace()):
            continue
        line, wrapped = f"{wrapped} {line}", ""
        if not _ADDRESS.search(line):
            _without_address(number, tidy(line), started, roster)
            continue
        started = True
        wrapped = _read_line(number, line, roster)
    if wrapped:
        roster.add(text.rstrip().count("\n") + 1, _name(wrapped), "")


def _without_address(number: int, line: str, started: bool, roster: Roster) -> None:
    if not line.strip(_EDGES) or meaning_of(line):
        return
    if started or re.search(r"\w\.\w", line) or len(roster.notes) > 100:
        roster.refuse(number, f"{quoted(line)} has no valid email address.")
    else:
        roster.note(number, f"{quoted(line)} is taken for a title or headings.")


def _read_line(number: int, line: str, roster: Roster) -> str:
    """Add the line's people, and give back a name whose address was wrapped on to the next line."""
    end = 0
    for match in _ADDRESS.finditer(line):
        if match.start() < end or re.match(r"[\"']?\s*<", line[match.end() : match.end() + 5]) and match[2]:
            continue
        before, end = line[end : match.start()], match.end()
        # Outside quotes a semicolon ends a person, so what comes before one has no address.
        *strays, before = [before] if '"' in before else before.rstrip(_EDGES).split(";")
        for stray in filter(None, map(_name, strays)):
            roster.add(number, stray, "")
        name, rest = _name(before), line[end : end + 300]
        if not name and (comment := re.match(r"\s*\(([^()@]*)\)", rest)):
            name, end = _name(comment[1]), end + comment.end()
        elif not name and "@" not in rest and not rest.lstrip().startswith((",", ";")):
            name, end = _name(rest), len(line)
        roster.add(number, name, tidy(match[1] or match[2]))
    rest = line[end:].strip()
    if not _name(rest).strip("."):
        return ""
    if rest.startswith((",", ";")) and not rest.endswith(";"):
        return rest
    roster.add(number, _name(rest), "")
    return ""


def _name(text: str) -> str:
    name = re.sub(r"^\d+[.)] ", "", tidy(text[:1000]).lstrip(_EDGES.replace("(", "")))
    name = name.rstrip(_EDGES if "(" not in name[:-1] else _EDGES.replace(")", ""))
    while len(name) > 1 and name[0] + name[-1] in ('""', "''", "“”"):
        name = name[1:-1].replace('\\"', '"').strip()
    return name
