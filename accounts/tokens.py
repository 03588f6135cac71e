"""The secrets that links carry."""

import hashlib
import secrets


def new_token() -> str:
    # Hex, because mail programs drop a trailing hyphen or underscore from a link.
    return secrets.token_hex(16)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
