"""A site of its own for a benchmark: a scratch data folder, and the real server on loopback.

    with scratch_site() as site:     # Django is now set up on it; import models after this
        site.start()
        site.url, site.process, site.cookies(user)

With GOBLIN_TEST_DATABASE_URL set it makes a scratch database on that PostgreSQL server, and drops it after.
"""

import os
import secrets
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx
import psutil

ROOT = Path(__file__).resolve().parent.parent
# The site speaks plain HTTP, and each client would otherwise load every trusted certificate.
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.log = folder / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process: subprocess.Popen[bytes] | None = None

    def start(self, *flags: str) -> None:
        command = [sys.executable, str(ROOT / "manage.py"), "serve", "--no-browser", "--port", str(self.port)]
        # The benchmark needs it, not the server.
        environment = os.environ | {"DJANGO_ALLOW_ASYNC_UNSAFE": ""}
        with self.log.open("ab") as log:
            self.process = subprocess.Popen([*command, *flags], stdout=log, stderr=log, env=environment)
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if httpx.get(f"{self.url}/healthz", trust_env=False).is_success:
                    return
            time.sleep(0.05)
        raise SystemExit(f"The server did not start:\n{self.log.read_text()}")

    def processes(self) -> list[psutil.Process]:
        """The server, with its workers and thinkers."""
        if self.process is None or self.process.poll() is not None:
            return []
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    def rss_mb(self) -> float:
        return sum(process.memory_info().rss for process in self.processes()) / 2**20

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes())

    def interrupt(self) -> float:
        """Ctrl-C. Returns the seconds that the server took to end."""
        assert self.process
        began = time.perf_counter()
        self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        self.process.wait(30)
        return time.perf_counter() - began

    def kill(self) -> None:
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if self.process:
            self.process.wait()

    def cookies(self, user: Any) -> dict[str, str]:
        """Those of a signed-in browser. Send `csrftoken` in the X-CSRFToken header too."""
        from django.test import Client

        client = Client()
        client.force_login(user)
        return {"sessionid": client.cookies["sessionid"].value, "csrftoken": secrets.token_hex(16)}

    def client(self, user: Any) -> httpx.Client:
        cookies = self.cookies(user)
        headers = {"X-CSRFToken": cookies["csrftoken"]}
        return httpx.Client(
            base_url=self.url, cookies=cookies, headers=headers, timeout=60, trust_env=False, verify=NO_TLS
        )


def postgres(action: str, folder: Path) -> str:
    """Start or stop a cluster of the benchmark's own in this folder. Starting gives its address."""
    command = [str(ROOT / ".ci" / "postgres"), action, str(folder / "postgres")]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def scratch_site(parent_folder: str | None = None) -> Iterator[Site]:
    server_url = os.environ.get("GOBLIN_TEST_DATABASE_URL", "")
    with (
        tempfile.TemporaryDirectory(
            prefix="goblin-", dir=parent_folder, ignore_cleanup_errors=True
        ) as folder,
        _scratch_database(server_url) as database_url,
    ):
        for name in [name for name in os.environ if name.startswith("GOBLIN_")]:
            del os.environ[name]
        os.environ.update(
            GOBLIN_DATA_DIR=folder,
            DATABASE_URL=database_url,
            DJANGO_SETTINGS_MODULE="goblin_site.settings",
            DJANGO_ALLOW_ASYNC_UNSAFE="true",
        )
        import django

        django.setup()
        from goblin_site.network import allow_many_connections
        from goblin_site.preparation import prepare_site

        allow_many_connections()
        prepare_site()
        site = Site(Path(folder))
        try:
            yield site
        finally:
            site.kill()


@contextmanager
def _scratch_database(server_url: str) -> Iterator[str]:
    if not server_url:
        yield ""
        return
    import psycopg

    name = f"goblin_benchmark_{secrets.token_hex(4)}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        from django.db import connection

        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
        with psycopg.connect(server_url, autocommit=True) as server:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
