"""Names and addresses as people type and paste them."""

import re
import unicodedata

# Control and direction marks could hide a name, or turn the text around it back to front.
# Joiners are left alone: emoji, and Persian and Indic names, need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]"
)


def without_invisibles(text: str) -> str:
    return _INVISIBLE.sub("", text)


def tidy(text: str) -> str:
    """One line with single spaces, which is empty if there is nothing to see."""
    line = unicodedata.normalize("NFC", " ".join(without_invisibles(text).split()))
    return line if line.strip("\u200c\u200d ") else ""
