"""Bytes to text. A roster is too short for statistics alone, so the shape of names decides first."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes

from workshops.rosters.roster import RosterError

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
# What spreadsheets save in, likeliest first.
_LATIN = ["cp1252", "mac_roman", "cp1250", "cp850"]
_OTHERS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp950", "cp949"]
_SAMPLE_BYTES = 20_000
NOT_A_ROSTER = "This is not a CSV, TSV, XLSX or text file."


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the encoding if it had to be guessed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if encoding:
        return data.decode(encoding, errors="replace"), None
    if len(re.findall(rb"[\x00-\x08]", data.rstrip(b"\0")[:2000])) > 3:
        raise RosterError(NOT_A_ROSTER)
    with suppress(UnicodeDecodeError):
        return data.decode(), None
    # A UTF-8 file to which some program added lines of its own keeps its good lines.
    lines = data.splitlines(keepends=True)
    legacy = [line for line in lines if not _is_utf8(line)]
    encoding = _guess(b"".join(legacy)[:_SAMPLE_BYTES])
    if encoding not in _LATIN:
        return data.decode(encoding, errors="replace"), encoding
    return "".join(
        line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines
    ), encoding


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > max(len(data[:2000]) / 6, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _guess(sample: bytes) -> str:
    in_runs = sum(len(run) for run in re.findall(rb"[\x80-\xff]{3,}", sample))
    # In a Latin alphabet accented letters stand among plain ones. In any other they fill whole words.
    if in_runs * 2 < len(re.findall(rb"[\x80-\xff]", sample)):
        return min(_LATIN, key=lambda encoding: _oddities(sample.decode(encoding, errors="replace")))
    words = b" ".join(re.findall(rb"[\x80-\xff][^\s,;\"<]*", sample))
    if best := from_bytes(words, cp_isolation=_OTHERS).best():
        return best.encoding
    raise RosterError("The file's encoding cannot be told. Save it as “CSV UTF-8” or as XLSX.")


def _oddities(text: str) -> int:
    """How many characters stand where they would not in a name."""
    return sum(
        _is_odd(before, character, after)
        for before, character, after in zip(" " + text, text, text[1:] + " ", strict=False)
        if not character.isascii()
    )


def _is_odd(before: str, character: str, after: str) -> bool:
    if character.isalpha() and character not in "ªºµƒˆ":
        if character.isupper():
            return before.islower()
        return after.isupper() or (not before.isalpha() and after.islower() and before not in "'’")
    if character in "’´":
        return not (before.isalpha() and after.isalpha()) or (before.islower() and after.islower())
    if character in "‘“„«":
        return before.isalpha()
    if character in "”»":
        return after.isalpha()
    if character in "–—":
        return after.islower()
    return character != "\u00a0" and (before.isalpha() or after.isalpha())
