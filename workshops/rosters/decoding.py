"""Bytes to text."""

from workshops.rosters.roster import RosterError
from workshops.text_encodings import ENCODINGS, encoding_of, is_a_guess

NOT_A_ROSTER = "This is not a CSV, TSV, XLSX or text file."


def decode(data: bytes, encoding: str = "") -> tuple[str, str | None]:
    """The text, and its encoding if that was chosen or is not Unicode."""
    if encoding:
        try:
            return data.decode(encoding, errors="replace"), encoding
        except (LookupError, ValueError):
            raise RosterError(f"There is no encoding “{encoding}”. Try {', '.join(ENCODINGS)}.") from None
    if not (found := encoding_of(data)):
        raise RosterError(NOT_A_ROSTER)
    return data.decode(found, errors="replace"), found if is_a_guess(found) else None
