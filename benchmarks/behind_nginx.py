"""The nginx set-up of docs/hosting.md for real: TLS, two workers, and a restart of their database.

python -m benchmarks.behind_nginx

Needs Debian's nginx, PostgreSQL and openssl. Every screen must see every move, whichever worker made it.
"""

import asyncio
import json
import os
import re
import ssl
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import httpx

from benchmarks.scratch_site import ROOT, free_port, postgres, scratch_site
from benchmarks.streams import watch

if TYPE_CHECKING:
    from benchmarks.room import Room

SCREENS, MOVES = 40, 10


@contextmanager
def nginx(folder: Path, port: int, site_port: int) -> Iterator[ssl.SSLContext]:
    key, certificate = folder / "goblin.key", folder / "goblin.crt"
    openssl = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=goblin -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*openssl.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    (block,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text(), re.DOTALL)
    block = block.replace("443", f"127.0.0.1:{port}").replace(":8000", f":{site_port}")
    block = block.replace("/etc/ssl", str(folder))
    (folder / "nginx.conf").write_text(f"daemon off; pid nginx.pid; events {{}} http {{ {block} }}")
    with subprocess.Popen(["nginx", "-p", folder, "-e", "stderr", "-c", "nginx.conf"]) as process:
        try:
            yield ssl.create_default_context(cafile=certificate)
        finally:
            process.terminate()


async def play_through(room: "Room", port: int, tls: ssl.SSLContext, folder: Path) -> dict[str, object]:
    from django.db import connection

    address, direct = f"https://127.0.0.1:{port}", room.console
    room.console = httpx.Client(
        base_url=address, cookies=direct.cookies, headers=direct.headers, verify=tls, trust_env=False
    )
    room.console.headers["Origin"] = address
    battle = room.start_battle(room.join(6), foes=8, health=999)
    path, session = room.path("battle_stream", battle.pk), direct.cookies["sessionid"]
    screens = await asyncio.gather(*(watch(port, path, session, tls) for _ in range(SCREENS)))

    async def slowest_move_ms(first: int) -> int:
        slowest = 0.0
        for step in range(first, first + MOVES):
            began = time.perf_counter()
            room.move(battle, step).send().raise_for_status()
            battle.refresh_from_db()
            # Well inside the pulse that would mend a missed update.
            async with asyncio.timeout(5):
                while any(screen.version != str(battle.revision) for screen in screens):
                    await asyncio.sleep(0.005)
            slowest = max(slowest, time.perf_counter() - began)
        return round(slowest * 1000)

    await asyncio.sleep(1)
    before = await slowest_move_ms(0)
    streams = [len(process.net_connections()) for process in room.site.processes()]
    connection.close()
    postgres("stop", folder)
    postgres("start", folder)
    await asyncio.sleep(1)
    return {
        "workers_with_screens": sum(count > 8 for count in streams),
        "slowest_move_ms": before,
        "slowest_after_database_restart_ms": await slowest_move_ms(MOVES),
        "dropped": sum(screen.dropped for screen in screens),
        "hsts": room.console.get("/").headers["Strict-Transport-Security"],
    }


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        os.environ["GOBLIN_TEST_DATABASE_URL"] = postgres("start", folder)
        stack.callback(postgres, "stop", folder)
        site, port = stack.enter_context(scratch_site()), free_port()
        from benchmarks.room import Room

        tls = stack.enter_context(nginx(folder, port, site.port))
        os.environ["GOBLIN_URL"] = f"https://127.0.0.1:{port}"
        site.start("--workers", "2")
        time.sleep(3)  # For the second worker to come up.
        print(json.dumps(asyncio.run(play_through(Room(site), port, tls, folder))))


if __name__ == "__main__":
    main()
