"""A full disk or a lost database must give a clear error, keep what was typed, and pass without a restart.

python -m benchmarks.outages [--postgres]

Needs root on Linux: the site, and a PostgreSQL cluster of its own, live on a small tmpfs that gets filled.
SQLite is "lost" by holding its write lock, and PostgreSQL by stopping it dead. Every kind of write is tried
during each outage, and again after it. Last, the mail server is stopped while invitations are sent.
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

import httpx

from benchmarks.audit import ACKNOWLEDGED, Found, Write
from benchmarks.mail_sink import MailSink, mail_sink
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


def _fault(write: Write, during: httpx.Response) -> str:
    """What is wrong with a write that was sent during an outage, and is now sent again."""
    is_refused = during.status_code == 503
    if not is_refused and during.status_code not in ACKNOWLEDGED:
        return f"It was answered with {during.status_code}."
    if is_refused and write.post.form.get("text", "") not in during.text:
        return "The refusal did not hold its text."
    # An invitation can be refused when the place has been made, and only its letter is left to do.
    allowed = (Found.NOTHING, Found.WHOLE) if is_refused else (Found.WHOLE,)
    if (found := write.found()) not in allowed:
        return f"It was answered with {during.status_code}, and the database has: {found}."
    status = write.post.send().status_code
    if status not in ACKNOWLEDGED or (found := write.found()) is not Found.WHOLE:
        return f"Sent again, it was answered with {status}, and the database has: {found}."
    return ""


def suffer(
    room: "Room", outage: AbstractContextManager[None], writes: dict[str, Write] | None = None
) -> dict[str, object]:
    """Hand in reflections until one is refused. Then try each of `writes`, while the outage lasts."""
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
        tried = {kind: (write, write.post.send()) for kind, write in (writes or {}).items()}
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
        "others": {kind: during.status_code for kind, (_, during) in tried.items()},
        "faulty": {kind: fault for kind, each in tried.items() if (fault := _fault(*each))},
    }


def _invite_with_no_mail_server(room: "Room", sink: MailSink) -> tuple[list[Write], dict[str, object]]:
    from benchmarks.writes import invitations

    writes = [write for _ in range(5) for write in invitations(room)]
    with sink.stopped():
        pages = [write.post.client.get(write.post.send().headers["Location"]).text for write in writes]
    owed = {address for write in writes for address in write.mails}
    sink.skip_the_wait()
    began = time.perf_counter()
    while owed - set(sink.received) and time.perf_counter() - began < 60:
        time.sleep(0.2)
    return writes, {
        "said_so": all("could not be reached" in page for page in pages),
        "sent_with_no_restart": owed <= set(sink.received),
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
        sink = stack.enter_context(mail_sink(site))
        from benchmarks.room import Room
        from benchmarks.writes import one_of_each

        room, results, made = Room(site), {}, list[Write]()
        site.start()
        loss = stopped(disk) if on_postgres else locked(site.folder / "goblin.sqlite3")
        for name, outage in {"full disk": filled(disk), "lost database": loss}.items():
            writes = one_of_each(room)
            results[name] = suffer(room, outage, writes)
            made += writes.values()
        invited, no_mail = _invite_with_no_mail_server(room, sink)
        mail = sink.settle(site, made + invited)
    print(json.dumps(results | {"no mail server": no_mail, "messages": len(sink.received)} | mail))
    passed = all(
        r["status"] == 503 and r["kept_the_text"] and r["saved_once"] and not r["faulty"]
        for r in results.values()
    )
    raise SystemExit(not passed or not all(no_mail.values()) or any(mail.values()))


if __name__ == "__main__":
    main()
