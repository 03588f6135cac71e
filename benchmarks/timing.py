"""What the benchmarks that time the real server share: their command line, and how they sum times up."""

import argparse
import asyncio
import json
import statistics
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from benchmarks.scratch_site import scratch_site


def run_timed(
    description: str | None,
    measure: Callable[..., Coroutine[Any, Any, dict[str, float]]],
    **flags: tuple[float, float, float],
) -> None:
    """Each flag has its least, usual and greatest value. `measure` is given a site, and then the flags."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    for name, (least, usual, most) in flags.items():
        meaning = f"{least:g} to {most:g} (default {usual:g})"
        parser.add_argument(f"--{name}", type=type(usual), default=usual, help=meaning)
    parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    given = vars(parser.parse_args())
    for name, (least, _, most) in flags.items():
        if not least <= given[name] <= most:
            parser.error(f"--{name} must be from {least:g} to {most:g}")
    with scratch_site() as site:
        site.start()
        measured = asyncio.run(measure(site, *(given[name] for name in flags)))
    figures = {name: round(value, 2) for name, value in measured.items()}
    print(json.dumps(figures) if given["json"] else "\n".join(f"{n:25} {v}" for n, v in figures.items()))


def spread(prefix: str, milliseconds: Sequence[float]) -> dict[str, float]:
    """The median and the 95th percentile."""
    return {
        f"{prefix}p50_ms": statistics.median(milliseconds),
        f"{prefix}p95_ms": sorted(milliseconds)[int(0.95 * len(milliseconds))],
    }
