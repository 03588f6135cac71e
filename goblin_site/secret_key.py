"""The key that signs sessions, made once for each data folder."""

import os
import secrets
import tempfile
from pathlib import Path


def stored_secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    if not path.exists():
        # Written aside and moved in, so that a crash never leaves half a key.
        handle, draft = tempfile.mkstemp(dir=data_dir)
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        os.replace(draft, path)
    return path.read_text().strip()
