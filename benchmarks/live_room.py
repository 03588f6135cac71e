"""How long an action takes to reach the last screen in the room.

    python benchmarks/live_room.py --screens 200 --json

It starts the real server on loopback and plays a battle of 4 heroes and 10 foes over HTTP, one action at a
time. The screens are a console, a projector and phones. The clock runs from just before the request is sent
until the last screen has the whole of that step's board, which the server draws only after the commit.
"""

import asyncio
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.scratch_site import Site
from benchmarks.streams import Watcher, watch
from benchmarks.timing import run_timed, spread

PATIENCE_SECONDS = 20
WARM_UP = 4
# The early and the late cost are each the median of this many actions.
SAMPLE = 40


class Audience:
    """Counts the screens that have yet to reach a revision, so that nothing has to be polled."""

    def __init__(self) -> None:
        self.screens: list[Watcher] = []
        self.behind: set[Watcher] = set()
        self.wanted, self.reached_at = 0, 0.0
        self.caught_up = asyncio.Event()

    def expect(self, revision: int) -> None:
        self.wanted = revision
        self.behind = {screen for screen in self.screens if not self.has_it(screen)}
        self.caught_up.clear()

    def has_it(self, screen: Watcher) -> bool:
        # A projector's version ends with the battle's revision.
        return bool(screen.version) and int(screen.version.rpartition(".")[2]) >= self.wanted

    def heard(self, screen: Watcher) -> None:
        if screen in self.behind and self.has_it(screen):
            self.behind.remove(screen)
            if not self.behind:
                self.reached_at = time.perf_counter()
                self.caught_up.set()

    async def wait(self, seconds: float) -> bool:
        try:
            if self.behind:
                await asyncio.wait_for(self.caught_up.wait(), seconds)
        except TimeoutError:
            return False
        return True


def database_connections(site: Site) -> int:
    from django.db import connection

    server, database = site.processes()[0], connection.settings_dict
    if connection.vendor == "sqlite":
        # SQLite gives each connection a handle of its own on the write-ahead log.
        return sum(file.path.endswith(".sqlite3-wal") for file in server.open_files())
    port = int(database["PORT"] or 5432)
    return sum(bool(link.raddr) and link.raddr.port == port for link in server.net_connections("tcp"))


async def measure(site: Site, screen_count: int, actions: int) -> dict[str, float]:
    from django.urls import reverse

    from benchmarks.room import Room

    room = Room(site)
    battle, party = room.start_endless_battle()
    assert battle.projector
    stream = room.path("battle_stream", battle.pk)
    phones = [(stream, site.cookies(member.user)["sessionid"]) for member in party]
    places = [
        (stream, site.cookies(room.facilitator)["sessionid"]),
        (reverse("projector_stream", args=[battle.projector.token]), ""),
        *(phones[index % len(phones)] for index in range(screen_count)),
    ]
    audience = Audience()
    for path, session in places[:screen_count]:
        audience.screens.append(await watch(site.port, path, session))
        audience.screens[-1].on_update = audience.heard
    audience.expect(0)
    if not await audience.wait(6 * PATIENCE_SECONDS):
        raise SystemExit(f"{len(audience.behind)} screens never got their first board.")

    server = site.processes()[0]
    times, rss_mb, threads = [], 0.0, 0
    cpu_before = sum(server.cpu_times()[:2])
    for step in range(actions):
        request = room.move(battle, step)
        audience.expect(step + 1)
        began = time.perf_counter()
        response = await asyncio.to_thread(request.send)
        if response.status_code != 200:
            raise SystemExit(f"Action {step + 1} was answered with {response.status_code}.")
        if not await audience.wait(PATIENCE_SECONDS):
            times.append(1000.0 * PATIENCE_SECONDS)
            break
        times.append(1000 * (audience.reached_at - began))
        if step % 20 == 0 or step == actions - 1:
            rss_mb, threads = max(rss_mb, site.rss_mb()), max(threads, server.num_threads())
    timed = times[WARM_UP:] or times
    return {
        "screens": screen_count,
        "actions": len(times),
        **spread("", timed),
        "early_ms": statistics.median(timed[:SAMPLE]),
        "late_ms": statistics.median(timed[-SAMPLE:]),
        "cpu_ms": 1000 * (sum(server.cpu_times()[:2]) - cpu_before) / len(times),
        "lost": len(audience.behind),
        "rss_mb": rss_mb,
        "threads": threads,
        "db_connections": database_connections(site),
        "stop_seconds": await asyncio.to_thread(site.interrupt),
    }


def main() -> None:
    run_timed(__doc__, measure, screens=(1, 200, 5000), actions=(1, 520, 2000))


if __name__ == "__main__":
    main()
