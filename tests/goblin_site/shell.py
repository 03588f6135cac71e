"""Runs manage.py as a person would, on a site of the test's own."""

import os
import secrets
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.conf import settings

POSTGRES = os.environ.get("GOBLIN_TEST_DATABASE_URL", "")


class Shell:
    def __init__(self, folder, database_url=""):
        self.folder = folder
        self.environment = os.environ | {"GOBLIN_DATA_DIR": str(folder), "DATABASE_URL": database_url}
        del self.environment["DJANGO_ALLOW_ASYNC_UNSAFE"]  # Only the tests' own process needs it.

    def command(self, *arguments):
        return [sys.executable, str(settings.BASE_DIR / "manage.py"), *map(str, arguments)]

    def run(self, *arguments, **environment):
        command = self.command(*arguments)
        return subprocess.run(command, env=self.environment | environment, capture_output=True, text=True)

    def python(self, code):
        result = self.run("shell", "--no-imports", "-c", code)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    @contextmanager
    def serving(self, *flags):
        """The process, and all that it printed on starting."""
        command = self.command("serve", "--no-browser", "--port", "0", *flags)
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True) as process:
            try:
                printed = ""
                while "Ctrl-C" not in printed:
                    line = process.stdout.readline()
                    assert line, f"the server ended after printing: {printed}"
                    printed += line
                yield process, printed
            finally:
                process.terminate()


@contextmanager
def empty_database():
    """On the kind of database that the suite is running on."""
    if not POSTGRES:
        yield ""
        return
    import psycopg

    name = f"goblin_test_{secrets.token_hex(4)}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
