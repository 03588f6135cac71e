"""A full disk or a lost database must give a clear error, keep what was typed, and pass without a restart.

python -m benchmarks.outages [--postgres]

Needs root on Linux: the site, and a PostgreSQL cluster of its own, live on a small tmpfs that gets filled.
SQLite is "lost" by holding its write lock, and PostgreSQL by stopping it dead.
"""

import argparse
import json
import os
import re
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.scratch_site import postgres, scratch_site

if TYPE_CHECKING:
    from benchmarks.room import Room


@contextmanager
def small_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk: Path) -> Iterator[None]:
    with (disk / "filler").open("wb", buffering=0) as filler, suppress(OSError):
        while True:
            filler.write(bytes(4096))
    yield
    (disk / "filler").unlink()


@contextmanager
def stopped(disk: Path) -> Iterator[None]:
    postgres("stop", disk)
    yield
    postgres("start", disk)


@contextmanager
def locked(database: Path) -> Iterator[None]:
    with closing(sqlite3.connect(database, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        yield


def suffer(room: "Room", outage: AbstractContextManager[None]) -> dict[str, object]:
    from django.db import connection

    # A full disk refuses nothing until the space that the database already holds has run out.
    writers = [(member, room.site.client(member.user)) for member in room.join(60)]
    attempts = ((member, room.reflection(phone, topic)) for member, phone in writers for topic in room.topics)
    # The benchmark's own connection would be cut too.
    connection.close()
    with outage:
        for member, post in attempts:  # noqa: B007
            post.form["text"] += " " + os.urandom(4000).hex(" ", 4)
            began = time.perf_counter()
            if (refusal := post.send()).status_code != 302:
                break
        refused_after = time.perf_counter() - began
    began = time.perf_counter()
    while post.send().status_code != 302 and time.perf_counter() - began < 60:
        time.sleep(0.2)
    recovered_after = time.perf_counter() - began
    cause = re.search("data-cause>([^<]*)", refusal.text)
    work = member.submissions.filter(text=post.form["text"], award__isnull=False)
    return {
        "status": refusal.status_code,
        "said": cause and cause[1],
        "refused_after_s": round(refused_after, 1),
        "kept_the_text": post.form["text"] in refusal.text,
        "recovered_after_s": round(recovered_after, 1),
        "saved_once": work.count() == 1,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    on_postgres = parser.parse_args().postgres
    with ExitStack() as stack:
        disk = stack.enter_context(small_disk())
        os.environ["GOBLIN_TEST_DATABASE_URL"] = postgres("start", disk) if on_postgres else ""
        if on_postgres:
            stack.callback(postgres, "stop", disk)
        site = stack.enter_context(scratch_site(str(disk)))
        from benchmarks.room import Room

        room = Room(site)
        site.start()
        results = {"full disk": suffer(room, filled(disk))}
        loss = stopped(disk) if on_postgres else locked(site.folder / "goblin.sqlite3")
        results["lost database"] = suffer(room, loss)
    print(json.dumps(results))
    passed = all(r["status"] == 503 and r["kept_the_text"] and r["saved_once"] for r in results.values())
    raise SystemExit(not passed)


if __name__ == "__main__":
    main()
