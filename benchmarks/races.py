"""Twenty racing requests for one action, award or close must give one result and no server error.

python -m benchmarks.races [--rounds 10] [--workers 1]
"""

import argparse
import json
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from benchmarks.scratch_site import scratch_site

if TYPE_CHECKING:
    from benchmarks.room import Post, Room

RACERS = 20


def race(post: "Post", statuses: Counter[int]) -> None:
    start = threading.Barrier(RACERS)

    def run(_: int) -> int:
        start.wait()
        return post.send().status_code

    with ThreadPoolExecutor(RACERS) as racers:
        statuses.update(racers.map(run, range(RACERS)))


def one_round(room: "Room", statuses: Counter[int]) -> dict[str, int]:
    """How many results each race gave."""
    from battles.play.moves import play

    fighter, granted, writer = room.join(3)
    battle = room.start_battle([fighter], foes=1, health=25)
    race(room.move(battle, 0), statuses)
    actions = battle.game.steps.count() - 1
    battle.refresh_from_db()
    while not battle.result:
        play(battle, None)
    race(room.close(battle, battle.last_step, [fighter]), statuses)
    race(room.grant(granted), statuses)
    race(room.reflection(room.site.client(writer.user), room.topics[0]), statuses)
    return {
        "action": actions,
        "close": fighter.awards.count(),
        "award": granted.awards.count(),
        "submission": writer.submissions.count(),
        "submission's award": writer.awards.count(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--workers", default="1")
    flags = parser.parse_args()
    with scratch_site() as site:
        from benchmarks.room import Room

        room, statuses = Room(site), Counter[int]()
        site.start("--workers", flags.workers)
        rounds = [one_round(room, statuses) for _ in range(flags.rounds)]
    wrong = [f"{name}: {count}" for results in rounds for name, count in results.items() if count != 1]
    errors = sum(count for status, count in statuses.items() if status >= 500)
    print(json.dumps({"statuses": statuses, "not_one_result": wrong, "server_errors": errors}))
    raise SystemExit(bool(wrong or errors))


if __name__ == "__main__":
    main()
