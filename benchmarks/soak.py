"""Fifty battles at once, with 20 screens each and an action every two seconds, for five minutes.

python -m benchmarks.soak [--battles 50] [--screens 20] [--seconds 300] [--workers 1]

Meanwhile another workshop makes every kind of write in turn. Those writes and their mail are audited.
"""

import argparse
import asyncio
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from typing import TYPE_CHECKING

from benchmarks.audit import ACKNOWLEDGED, Found, Write
from benchmarks.mail_sink import mail_sink
from benchmarks.scratch_site import Site, scratch_site
from benchmarks.streams import watch
from benchmarks.timing import spread

if TYPE_CHECKING:
    from benchmarks.room import Room

INTERVAL = 2
PATIENCE_SECONDS = 10


class Fight:
    """One battle of 14, watched by its console and by phones."""

    def __init__(self, room: "Room") -> None:
        self.room, self.party = room, room.join(6)
        self.battle = room.start_battle(self.party, foes=8, health=999)
        self.waits: list[float] = []
        self.errors = 0

    async def open_screens(self, count: int) -> None:
        site, path = self.room.site, self.room.path("battle_stream", self.battle.pk)
        phones = [site.cookies(member.user)["sessionid"] for member in self.party]
        sessions = [self.room.console.cookies["sessionid"], *(phones * count)][:count]
        self.screens = [await watch(site.port, path, session) for session in sessions]

    async def play(self, first: float, actions: int) -> None:
        for step in range(actions):
            await asyncio.sleep(first + step * INTERVAL - time.monotonic())
            began = time.perf_counter()
            answer = await asyncio.to_thread(self.room.move(self.battle, step).send)
            self.waits.append(time.perf_counter() - began)
            self.errors += answer.status_code != 200

    def left_behind(self) -> int:
        self.battle.refresh_from_db()
        return sum(screen.dropped or screen.version != str(self.battle.revision) for screen in self.screens)


def keep_writing(room: "Room", done: threading.Event) -> list[tuple[str, Write, int]]:
    """A write a second, of each kind in turn. Gives each with its kind and the status of its answer."""
    from benchmarks.writes import KINDS

    made = []
    for kind in cycle(KINDS):
        write = next(KINDS[kind](room))
        made.append((kind, write, write.post.send().status_code))
        if len(made) >= len(KINDS) and done.is_set():
            break
        done.wait(1)
    return made


async def memory_each_tenth(site: Site, seconds: int) -> list[int]:
    readings = []
    for _ in range(10):
        await asyncio.sleep(seconds / 10)
        readings.append(round(site.rss_mb()))
    return readings


async def soak(site: Site, fights: list[Fight], screens: int, seconds: int) -> dict[str, object]:
    for fight in fights:
        await fight.open_screens(screens)
    first = time.monotonic() + 5
    games = [f.play(first + n * INTERVAL / len(fights), seconds // INTERVAL) for n, f in enumerate(fights)]
    memory, _ = await asyncio.gather(memory_each_tenth(site, seconds), asyncio.gather(*games))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while any(fight.left_behind() for fight in fights) and time.monotonic() < deadline:
        await asyncio.sleep(0.5)
    waits = spread("answer_", [1000 * wait for fight in fights for wait in fight.waits])
    return {
        "actions": sum(len(fight.waits) for fight in fights),
        "errors": sum(fight.errors for fight in fights) + site.log.read_text().count(" ERROR "),
        "left_behind": sum(fight.left_behind() for fight in fights),
        **{name: round(value) for name, value in waits.items()},
        "rss_mb_each_tenth": memory,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in (("--battles", 50), ("--screens", 20), ("--seconds", 300), ("--workers", 1)):
        parser.add_argument(flag, type=int, default=default)
    flags = parser.parse_args()
    with scratch_site() as site, mail_sink(site) as sink, ThreadPoolExecutor(1) as writer:
        from benchmarks.room import Room

        fights, done = [Fight(Room(site)) for _ in range(flags.battles)], threading.Event()
        site.start("--workers", str(flags.workers))
        writing = writer.submit(keep_writing, Room(site), done)
        try:
            result = asyncio.run(soak(site, fights, flags.screens, flags.seconds))
        finally:
            done.set()
        made = writing.result()
        faulty = [
            f"{kind}: {status}, {write.found()}"
            for kind, write, status in made
            if status not in ACKNOWLEDGED or write.found() is not Found.WHOLE
        ]
        mail = sink.settle(site, [write for _, write, _ in made])
    print(
        json.dumps(
            result | {"other_writes": len(made), "faulty": faulty, "messages": len(sink.received)} | mail
        )
    )
    raise SystemExit(bool(result["errors"] or result["left_behind"] or faulty or any(mail.values())))


if __name__ == "__main__":
    main()
