"""The codes that people type, and the secrets that links carry."""

import hashlib
import re
import secrets
from typing import Any

from django.db.models import QuerySet

# No vowels, so that no code spells a word, and no 0, 1, 2 or 5, which pass for letters.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ346789"
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def unused_code(holders: QuerySet[Any]) -> str:
    while holders.filter(code=(code := new_code())).exists():
        pass
    return code


def tidy_code(typed: str) -> str:
    """A code may come in any case, spaced out, or at the end of a pasted link."""
    return re.sub(r"[^A-Z0-9]", "", typed.strip().rstrip("/").rpartition("/")[2].upper())


def new_token() -> str:
    # Hex, because mail programs drop a trailing hyphen or underscore from a link.
    return secrets.token_hex(16)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
