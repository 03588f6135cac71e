import hashlib

import msgspec


def fingerprint(content: object) -> str:
    """Lets a form say which version it was drawn from without carrying all of it."""
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:16]
