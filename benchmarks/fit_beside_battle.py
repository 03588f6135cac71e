"""How much a running fit slows a live battle's actions, on the real server.

python -m benchmarks.fit_beside_battle [--actions 200] [--json]

This is the "fit" case of benchmarks.stalls, repeated until that many actions have been made beside a fit.
"""

import statistics

from benchmarks.scratch_site import Site
from benchmarks.stalls import Mover, new_fit
from benchmarks.timing import run_timed, spread


async def measure(site: Site, actions: int) -> dict[str, float]:
    from benchmarks.room import Room

    mover, other = Mover(site), Room(site)
    party, alone, beside, fits = other.join(6), list[float](), list[float](), 0
    while len(beside) < actions:
        times, statuses = mover.beside([new_fit(other, party)], patience=None)
        if statuses != [200]:
            raise SystemExit(f"The fit was answered with {statuses}.")
        beside += times
        alone += [mover.move() for _ in times]
        fits += 1
    slowdown = statistics.median(beside) / statistics.median(alone)
    return spread("alone_", alone) | spread("beside_fit_", beside) | {"slowdown": slowdown, "fits": fits}


def main() -> None:
    run_timed(__doc__, measure, actions=(4, 200, 1000))


if __name__ == "__main__":
    main()
