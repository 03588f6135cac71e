"""The site's own settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["GOBLIN_DATA_DIR"] = tempfile.mkdtemp(prefix="goblin-tests-")
atexit.register(shutil.rmtree, os.environ["GOBLIN_DATA_DIR"], ignore_errors=True)
# Tests never touch a real site's database, files, mail server or sign-in provider.
for name in [name for name in os.environ if name.startswith("GOBLIN_") and name != "GOBLIN_DATA_DIR"]:
    if not name.startswith("GOBLIN_TEST_"):
        del os.environ[name]
os.environ["DATABASE_URL"] = os.environ.get("GOBLIN_TEST_DATABASE_URL", "")
# Playwright keeps an event loop running in the thread that the tests use.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from goblin_site.settings import *  # noqa: E402, F403
from goblin_site.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ["DATABASE_URL"]:
    # A file, because the browser tests' server reaches it from other threads.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
