"""Which encoding a text file was saved in."""

import codecs

import chardet

# What spreadsheets and editors save in, by Python's name for it.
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


def encoding_of(data: bytes) -> str | None:
    """Python's name for it, or None if this is no text."""
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=["ascii", *_UNICODE, *ENCODINGS],
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _HEAD_START.get(guess["encoding"] or "", 1))
    return best["encoding"] and codecs.lookup(best["encoding"]).name.replace("mac-", "mac_")


def is_a_guess(encoding: str) -> bool:
    """Unicode proves itself. Any other encoding is only the likeliest, so its reader must be told."""
    return not encoding.startswith(("utf", "ascii"))
