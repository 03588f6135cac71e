"""Reading a value that a form or an address has sent."""


def number_in(text: str | None) -> int:
    """An id, count or page number. Anything else is 0, which no row has, as is one too large to store."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 19 else 0
