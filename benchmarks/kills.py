"""Kill the server outright during battles, submissions and awards, then audit what it had acknowledged.

python -m benchmarks.kills [--kills 50]

Three people write without pause. Whoever loses an answer sends the same request again after the restart.
"""

import argparse
import json
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import httpx

from benchmarks.scratch_site import scratch_site

if TYPE_CHECKING:
    from benchmarks.room import Post, Room


class Writers:
    def __init__(self, room: "Room") -> None:
        self.room = room
        self.serving, self.done = threading.Event(), threading.Event()
        self.moves: list[tuple[int, int]] = []
        self.closes: list[int] = []
        self.texts: list[str] = []
        self.grants: list[str] = []
        self.interrupted = 0

    def until_answered(self, post: "Post") -> int:
        while self.serving.wait(120):
            try:
                status = post.send().status_code
            except httpx.TransportError:
                self.interrupted += 1
                continue
            if status not in (200, 302, 409):
                raise SystemExit(f"{post.path} answered {status}")
            return status
        raise SystemExit("The server did not come back.")

    def fight(self) -> None:
        party = self.room.join(3)
        battle = self.room.start_battle(party, foes=1, health=25)
        while not battle.result:
            if self.until_answered(self.room.move(battle, battle.last_step)) == 200:
                self.moves.append((battle.game_id, battle.last_step + 1))
            battle.refresh_from_db()
        self.until_answered(self.room.close(battle, battle.last_step, party))
        self.closes.append(battle.pk)

    def hand_in(self) -> None:
        with self.room.site.client(self.room.join(1)[0].user) as phone:
            for topic in self.room.topics:
                for activity in ("video", "reading", "challenge"):
                    post = self.room.reflection(phone, topic, activity)
                    self.until_answered(post)
                    self.texts.append(post.form["text"])

    def award(self) -> None:
        (member,) = self.room.join(1)
        for _ in range(10):
            post = self.room.grant(member)
            self.until_answered(post)
            self.grants.append(post.form["reason"])

    def repeat(self, work: Callable[[], None]) -> None:
        while not self.done.is_set():
            work()


def lost(writers: Writers) -> int:
    from battles.models import Battle
    from crystals.models import Award, Submission
    from tabletop.models import Step

    # Copied first: what is acknowledged after the queries must not be looked for in them.
    moves, closes = set(writers.moves), set(writers.closes)
    texts, grants = set(writers.texts), set(writers.grants)
    return (
        len(moves - set(Step.objects.values_list("game", "number")))
        + len(closes - set(Battle.objects.exclude(closed_at=None).values_list("pk", flat=True)))
        + len(texts - set(Submission.objects.values_list("text", flat=True)))
        + len(grants - set(Award.objects.values_list("reason", flat=True)))
    )


def half_done() -> int:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    kills, chance = parser.parse_args().kills, random.Random(1)
    with scratch_site() as site, ThreadPoolExecutor(3) as pool:
        from benchmarks.room import Room
        from crystals.models import Award

        writers = Writers(Room(site))
        jobs = [pool.submit(writers.repeat, work) for work in (writers.fight, writers.hand_in, writers.award)]
        faults = {"lost": 0, "half_done": 0}
        for _ in range(kills):
            site.start()
            writers.serving.set()
            time.sleep(chance.uniform(0.3, 1.0))
            writers.serving.clear()
            site.kill()
            # Audited while the server is dead, before any retry can mend what it left.
            faults["lost"] += lost(writers)
            faults["half_done"] += half_done()
        site.start()
        writers.done.set()
        writers.serving.set()
        for job in jobs:
            job.result()
        faults["lost"] += lost(writers)
        owed = 3 * len(writers.closes) + len(writers.texts) + len(writers.grants)
        faults["paid_twice"] = Award.objects.count() - owed
        counts = {name: len(getattr(writers, name)) for name in ("moves", "closes", "texts", "grants")}
        print(json.dumps({"kills": kills, **counts, "interrupted": writers.interrupted, **faults}))
    raise SystemExit(any(faults.values()))


if __name__ == "__main__":
    main()
