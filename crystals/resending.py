"""A form that is sent again because the answer to it never arrived.

Each form is drawn with a key, which stays with its draft and is stored with what it handed in.
"""

from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import Any
from uuid import UUID

from crystals.models import Submission

LEAST_LIKENESS = 0.6


def form_key(text: str | None) -> UUID | None:
    """None for a form that has no key, as programs send them."""
    try:
        return UUID(text or "")
    except ValueError:
        return None


def sent_before(
    earlier: Iterable[Submission], key: UUID | None, words: Mapping[str, Any]
) -> Submission | None:
    """What this form has handed in already. An old form that is filled with new words is new work."""
    return next((work for work in earlier if is_same_sending(work, key, words)), None) if key else None


def is_same_sending(work: Submission, key: UUID | None, words: Mapping[str, Any]) -> bool:
    if key is None or work.form_key != key:
        return False
    names = [name for name in ("title", "url", "text") if name in words]
    return is_touched_up(
        " ".join(getattr(work, name) for name in names), " ".join(words[name] for name in names)
    )


def is_touched_up(stored: str, sent: str) -> bool:
    """Whether `sent` is `stored` with small changes, and so may replace it unasked."""
    # Letters tell short texts apart, but any two long ones have much the same letters.
    if len(stored) + len(sent) < 400:
        return SequenceMatcher(None, stored, sent).ratio() >= LEAST_LIKENESS
    return SequenceMatcher(None, stored.split(), sent.split()).quick_ratio() >= LEAST_LIKENESS
