"""People from running text: the To line of an email, or a name and an address on each line."""

import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.utils import unquote

from accounts.text import tidy
from workshops.rosters.headings import meaning_of
from workshops.rosters.likeness import could_be_name, echo, is_label, looks_like_name
from workshops.rosters.mail_headers import without_headers
from workshops.rosters.roster import MAX_ROWS, TOO_MANY, Roster, RosterError, address_in, quoted

_BREAKS = r"\s<>,;\"()\[\]"
# A word with an @, or whatever stands in angle brackets, where a mistyped address would be.
_ADDRESS = re.compile(rf"<([^<>\n]{{1,300}})>|(?<![^{_BREAKS}])([^{_BREAKS}@]*+@[^{_BREAKS}]*+)")
_LABEL = re.compile(r"^[ \t]*(name|e-?mail):", re.I | re.M)
# Outlook writes a link's target after its text.
_LINK_TARGET = re.compile(r"(@[\w.-]{1,200}) ?<mailto:[^<>\n]{1,300}>", re.I)
_QUOTED_OR_SEMICOLON = re.compile(r'"[^"]*"|;')
_EDGES = " ,;|:()[]–—-•*\t"


def read_address_list(text: str, roster: Roster) -> None:
    text = _LINK_TARGET.sub(r"\1", without_headers(text, roster))
    # Where mail has wrapped between a name and its address, the break moves to after the address.
    text = re.sub(r"(?<=[^>,;\n])(?<![>,;] )\n[ \t]+(<[^<>\n]{1,300}>)", " \\1\n", _LABEL.sub("", text))
    wrapped, started = "", False
    for number, line in enumerate(_paired(text.split("\n"), roster), start=1):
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


def _paired(lines: list[str], roster: Roster) -> list[str]:
    """Where names and addresses take turns, each name moves on to its address's line."""
    filled = [place for place, line in enumerate(lines) if line.strip()]
    if len(filled) > 3 * MAX_ROWS:
        raise RosterError(TOO_MANY)
    alone = [index for index, place in enumerate(filled) if address_in(lines[place].strip())]

    def pairs(step: int) -> list[tuple[int, int]]:
        beside = [(filled[index + step], filled[index]) for index in alone if 0 <= index + step < len(filled)]
        return [pair for pair in beside if could_be_name(lines[pair[0]]) and not meaning_of(lines[pair[0]])]

    def fit(found: list[tuple[int, int]]) -> tuple[int, int]:
        return sum(echo(lines[name], lines[address]) >= 0 for name, address in found), len(found)

    best = max(pairs(-1), pairs(1), key=fit)
    # One title above bare addresses is no name, unless the address says so.
    if len(best) * 2 <= len(alone) or not (
        fit(best)[0] or all(looks_like_name(lines[n]) for n, _ in best[:1])
    ):
        return lines
    name, address = best[0]
    roster.note(name + 1, f"{quoted(tidy(lines[name]))} is taken for the name of {tidy(lines[address])}.")
    for name, address in best:
        lines[name], lines[address] = "", f"{lines[name]} <{lines[address].strip(' <>')}>"
    return lines


def _without_address(number: int, line: str, started: bool, roster: Roster) -> None:
    if not line.strip(_EDGES) or meaning_of(line):
        return
    if is_label(line) and len(roster.notes) <= 100:
        roster.note(number, f"{quoted(line)} is not taken for a person.")
    elif looks_like_name(_name(line)):
        roster.add(number, _name(line), "")
    elif started or re.search(r"\w\.\w", line) or len(roster.notes) > 100:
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
        *strays, before = _people_in(before.rstrip(_EDGES.replace(")", "")))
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


def _people_in(text: str) -> list[str]:
    """The names that stand before an address. Only the last is that address's."""
    people = _QUOTED_OR_SEMICOLON.sub(lambda found: "\n" if found[0] == ";" else found[0], text).split("\n")
    # A comma parts two people only beside quotes or between whole names, and not in "Okafor, Ada".
    last = people[-1].lstrip(" ,")[:1000]
    pieces = re.findall(r'(?:"[^"]*"|[^,])+', last)
    are_whole = people[-1].lstrip().startswith(",") and all(map(looks_like_name, pieces))
    if len(pieces) > 1 and (are_whole or any(re.fullmatch(r' *"[^"]*" *', piece) for piece in pieces)):
        people[-1:] = pieces
    return people


def _name(text: str) -> str:
    text = text[:1000]
    if "=?" in text:
        # A mail's source spells accents as =?UTF-8?Q?Zo=C3=AB?=.
        with suppress(HeaderParseError, LookupError, ValueError):
            text = str(make_header(decode_header(text)))
    name = re.sub(r"^\d+[.)] ", "", tidy(text).lstrip(_EDGES.replace("(", "")))
    name = name.rstrip(_EDGES if "(" not in name[:-1] else _EDGES.replace(")", ""))
    while len(name) > 1 and name[0] + name[-1] in ('""', "''", "“”"):
        name = (unquote(name) if name[0] == '"' else name[1:-1]).strip()
    return name
