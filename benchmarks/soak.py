"""Fifty battles at once, with 20 screens each and an action every two seconds, for five minutes.

python -m benchmarks.soak [--battles 50] [--screens 20] [--seconds 300] [--workers 1]
"""

import argparse
import asyncio
import json
import statistics
import time
from typing import TYPE_CHECKING

from benchmarks.scratch_site import Site, scratch_site
from benchmarks.streams import watch

if TYPE_CHECKING:
    from benchmarks.room import Room

INTERVAL = 2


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
    await asyncio.sleep(2)
    waits = statistics.quantiles([wait for fight in fights for wait in fight.waits], n=20)
    return {
        "actions": sum(len(fight.waits) for fight in fights),
        "errors": sum(fight.errors for fight in fights) + site.log.read_text().count(" ERROR "),
        "left_behind": sum(fight.left_behind() for fight in fights),
        "answer_p50_ms": round(waits[9] * 1000),
        "answer_p95_ms": round(waits[18] * 1000),
        "rss_mb_each_tenth": memory,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in (("--battles", 50), ("--screens", 20), ("--seconds", 300), ("--workers", 1)):
        parser.add_argument(flag, type=int, default=default)
    flags = parser.parse_args()
    with scratch_site() as site:
        from benchmarks.room import Room

        fights = [Fight(Room(site)) for _ in range(flags.battles)]
        site.start("--workers", str(flags.workers))
        result = asyncio.run(soak(site, fights, flags.screens, flags.seconds))
    print(json.dumps(result))
    raise SystemExit(bool(result["errors"] or result["left_behind"]))


if __name__ == "__main__":
    main()
