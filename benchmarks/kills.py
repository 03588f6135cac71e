"""Kill the server outright in the middle of every kind of write, then audit what it had acknowledged.

python -m benchmarks.kills [--kills 50]

One person for each kind of write works without pause, in a workshop of their own. Whoever loses an answer
sends the same request again after the restart. Every fifth kill waits until the site is sending reminders.
"""

import argparse
import json
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

import httpx

from benchmarks.audit import ACKNOWLEDGED, Found, Write
from benchmarks.mail_sink import MailSink, mail_sink
from benchmarks.scratch_site import scratch_site

if TYPE_CHECKING:
    from benchmarks.room import Post, Room

PATIENCE_SECONDS = 120


class Writers:
    def __init__(self, room: "Room") -> None:
        from benchmarks.room import Room
        from benchmarks.writes import KINDS

        self.room = room
        self.rooms = {kind: Room(room.site) for kind in KINDS}
        self.serving, self.done = threading.Event(), threading.Event()
        self.acknowledged: list[tuple[str, Write]] = []
        self.under_way: dict[str, Write] = {}
        self.interrupted = 0
        self.faults: dict[Write, tuple[str, Found]] = {}

    def until_answered(self, post: "Post") -> int:
        while self.serving.wait(5 * PATIENCE_SECONDS):
            try:
                status = post.send().status_code
            except httpx.TransportError:
                self.interrupted += 1
                continue
            if status not in ACKNOWLEDGED:
                raise SystemExit(f"{post.path} answered {status}:\n{self.room.site.log.read_text()[-3000:]}")
            return status
        raise SystemExit("The server did not come back.")

    def write(self, kind: str) -> None:
        from benchmarks.writes import KINDS

        for write in KINDS[kind](self.rooms[kind]):
            self.under_way[kind] = write
            self.until_answered(write.post)
            del self.under_way[kind]
            self.expect(kind, write, Found.WHOLE)
            self.acknowledged.append((kind, write))

    def repeat(self, work: Callable[[], None]) -> None:
        try:
            while not self.done.is_set():
                work()
        finally:
            self.done.set()

    def expect(self, kind: str, write: Write, *allowed: Found) -> None:
        # It looks twice, because PostgreSQL may finish a dead server's commit between two of the counts.
        if write.found() not in allowed and (found := write.found()) not in allowed:
            self.faults.setdefault(write, (kind, found))

    def count(self, fault: Found) -> int:
        return sum(found is fault for _, found in self.faults.values())


def lost(writers: Writers, since: int = 0) -> int:
    """Audit the acknowledged writes, from that one on. Returns how many have ever been found missing."""
    for kind, write in writers.acknowledged[since:]:
        writers.expect(kind, write, Found.WHOLE)
    return writers.count(Found.NOTHING)


def half_done() -> int:
    """Rows anywhere on the site that lack the rows that are written with them."""
    from django.db.models import Count, F

    from battles.models import Battle, BattleHero
    from crystals.models import Award, Submission

    battles = Battle.objects.annotate(steps=Count("game__steps"))
    return (
        battles.exclude(steps=F("last_step") + 1).count()
        + BattleHero.objects.filter(battle__closed_at__isnull=False, award=None).count()
        + BattleHero.objects.filter(battle__closed_at=None, award__isnull=False).count()
        + Submission.objects.filter(award=None).count()
        + Award.objects.filter(kind="work", submission=None).count()
    )


def _wait_for(writers: Writers, condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (condition() or writers.done.is_set()) and time.monotonic() < deadline:
        time.sleep(0.005)


def _serve_until_killed(writers: Writers, sink: MailSink, chance: random.Random, in_reminders: bool) -> None:
    """It counts writes and not seconds, so that a busy machine gets through as many."""
    site, wanted = writers.room.site, len(writers.acknowledged) + chance.randint(20, 60)
    readers = {a for kind, write in writers.acknowledged[:] if kind == "announcements" for a in write.mails}
    unreminded = readers - set(sink.received) if in_reminders else set()
    site.start()
    writers.serving.set()
    _wait_for(writers, lambda: len(writers.acknowledged) >= wanted)
    if unreminded:
        _wait_for(writers, lambda: not unreminded.isdisjoint(sink.received))
    time.sleep(chance.uniform(0, 0.1))
    writers.serving.clear()
    site.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    kills, chance = parser.parse_args().kills, random.Random(1)
    with scratch_site() as site, mail_sink(site) as sink, ThreadPoolExecutor(20) as pool:
        from benchmarks.room import Room

        writers, audited, strays = Writers(Room(site)), 0, 0
        jobs = [pool.submit(writers.repeat, partial(writers.write, kind)) for kind in writers.rooms]
        try:
            for number in range(1, kills + 1):
                if writers.done.is_set():
                    break
                _serve_until_killed(writers, sink, chance, in_reminders=number % 5 == 0)
                # Audited while the server is dead, before any retry can mend what it left.
                since, audited = audited, len(writers.acknowledged)
                lost(writers, since)
                for kind, write in writers.under_way.copy().items():
                    writers.expect(kind, write, Found.NOTHING, Found.WHOLE)
                strays += half_done()
                sink.skip_the_wait()
            site.start()
        finally:
            writers.done.set()
            writers.serving.set()
        for job in jobs:
            job.result()
        faults = sink.settle(site, [write for _, write in writers.acknowledged]) | {
            "lost": lost(writers),
            "half_done": strays + writers.count(Found.HALF_DONE),
            "paid_twice": writers.count(Found.TWICE),
        }
    figures = {
        "kills": kills,
        "writes": len(writers.acknowledged),
        **Counter(kind for kind, _ in writers.acknowledged),
        "interrupted": writers.interrupted,
        "messages": len(sink.received),
        "killed_while_sending": len(sink.cut_short),
        "arrived_twice": len(sink.received) - len(set(sink.received)),
        "faulty": Counter(f"{kind}: {found}" for kind, found in writers.faults.values()),
    }
    print(json.dumps(figures | faults))
    raise SystemExit(any(faults.values()))


if __name__ == "__main__":
    main()
