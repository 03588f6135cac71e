"""Bytes to text."""

import codecs

import chardet

from workshops.rosters.roster import RosterError

NOT_A_ROSTER = "This is not a CSV, TSV, XLSX or text file."
# What spreadsheets save in, by Python's name for it.
ENCODINGS = {
    "cp1252": "Western European",
    "mac_roman": "Western European, from an old Mac",
    "cp850": "Western European, from DOS",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
    "utf-8": "Unicode",
}
_UNICODE = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
# A few names score nearly alike in every Latin encoding, and without this Muñoz comes out as Muńoz.
_HEAD_START = {"cp1252": 1.5}


def decode(data: bytes, encoding: str = "") -> tuple[str, str | None]:
    """The text, and its encoding if that was chosen or is not Unicode."""
    if encoding:
        try:
            return data.decode(encoding, errors="replace"), encoding
        except (LookupError, ValueError):
            raise RosterError(f"There is no encoding “{encoding}”. Try {', '.join(ENCODINGS)}.") from None
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=["ascii", *_UNICODE, *ENCODINGS],
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _HEAD_START.get(guess["encoding"] or "", 1))
    if not best["encoding"]:
        raise RosterError(NOT_A_ROSTER)
    found = codecs.lookup(best["encoding"]).name.replace("mac-", "mac_")
    return data.decode(found, errors="replace"), None if found.startswith(("utf", "ascii")) else found
