"""How much a running fit slows a live battle's actions, on the real server.

python -m benchmarks.fit_beside_battle [--actions 200] [--json]

A 14-combatant battle is played over HTTP with a projector watching, in blocks: one alone, one while another
workshop's facilitator runs fit after fit, and so on in turn. Each action is timed from its request until the
projector has the board.
"""

import argparse
import asyncio
import json
import re
import statistics
import threading
import time
from typing import TYPE_CHECKING

from benchmarks.live_room import PATIENCE_SECONDS, WARM_UP, Audience
from benchmarks.scratch_site import Site, scratch_site
from benchmarks.streams import watch

if TYPE_CHECKING:
    from benchmarks.room import Post

BLOCKS = 4


def keep_fitting(request: "Post", running: threading.Event, stop: threading.Event) -> int:
    """Ask for stage after stage, as the page does. Returns how many were done."""
    stages = 0
    while not stop.is_set():
        page = request.send().raise_for_status().text
        token = re.search(r'"fit_progress": "([^"]+)"', page)
        if not token and "fit-preview" not in page:
            raise SystemExit(f"The fit answered: {page.strip()}")
        stages += bool(request.form.get("fit_progress"))
        request.form["fit_progress"] = token[1] if token else ""
        if stages:
            running.set()
    return stages


async def measure(site: Site, actions: int) -> dict[str, float]:
    from django.urls import reverse

    from benchmarks.room import Post, Room
    from crystals.amounts import Amounts
    from crystals.ledger import pay

    room, other = Room(site), Room(site)
    party = room.join(4)
    for member in party:
        pay(member, Amounts(defense=500), "So that nobody falls before the last action", "sample")
    battle = room.start_battle(party, foes=10, health=9999)
    assert battle.projector
    form = {"heroes": [m.pk for m in other.join(6)], "encounter": other.workshop.encounters.all()[1].pk}
    fit = Post(other.console, other.path("setup_fit"), form)

    audience = Audience()
    audience.screens.append(
        await watch(site.port, reverse("projector_stream", args=[battle.projector.token]), "")
    )
    audience.screens[0].on_update = audience.heard
    steps = iter(range(1_000_000))

    async def act() -> float:
        step = next(steps)
        audience.expect(step + 1)
        began = time.perf_counter()
        (await asyncio.to_thread(room.move(battle, step).send)).raise_for_status()
        if not await audience.wait(PATIENCE_SECONDS):
            raise SystemExit(f"Action {step + 1} never reached the projector.")
        return 1000 * (audience.reached_at - began)

    for _ in range(WARM_UP):
        await act()
    alone, beside, stages = [], [], 0
    for _ in range(BLOCKS):
        alone += [await act() for _ in range(actions // BLOCKS)]
        running, stop = threading.Event(), threading.Event()
        fitting = asyncio.create_task(asyncio.to_thread(keep_fitting, fit, running, stop))
        while not (running.is_set() or fitting.done()):
            await asyncio.sleep(0.05)
        try:
            beside += [await act() for _ in range(actions // BLOCKS)]
        finally:
            stop.set()
        stages += await fitting
    return {
        "alone_p50_ms": statistics.median(alone),
        "beside_fit_p50_ms": statistics.median(beside),
        "slowdown": statistics.median(beside) / statistics.median(alone),
        "alone_p95_ms": sorted(alone)[int(0.95 * len(alone))],
        "beside_fit_p95_ms": sorted(beside)[int(0.95 * len(beside))],
        "fit_stages": stages,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--actions", type=int, default=200, help="of each kind, 4 to 1000 (default 200)")
    parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    options = parser.parse_args()
    if not BLOCKS <= options.actions <= 1000:
        parser.error(f"--actions must be from {BLOCKS} to 1000")
    with scratch_site() as site:
        site.start()
        measured = asyncio.run(measure(site, options.actions))
    figures = {name: round(value, 2) for name, value in measured.items()}
    print(json.dumps(figures) if options.json else "\n".join(f"{n:18} {v}" for n, v in figures.items()))


if __name__ == "__main__":
    main()
