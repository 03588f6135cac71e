"""Seeded generated input to every form and file reader, in far greater amounts than the tests send.

python -m benchmarks.generated_input [--rounds 60]

It also counts the requests that got far enough to store something, and names the rules where none did.
"""

import argparse
import json
import os
from collections import Counter

import pytest


class Count:
    def __init__(self) -> None:
        self.totals = Counter[str](requests=0, stored=0, files=0, failed=0)
        self.never_stored: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.totals["failed"] += report.failed
        if report.when == "call":
            counts = {name: int(str(count)) for name, count in report.user_properties}
            self.totals.update(counts)
            if counts.get("requests") and not counts["stored"]:
                self.never_stored.append(report.nodeid.partition("[")[2].rstrip("]"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", default="60")
    os.environ["GOBLIN_TEST_ROUNDS"] = parser.parse_args().rounds
    count = Count()
    tests = [f"tests/goblin_site/test_{name}.py" for name in ("generated_input", "damaged_files")]
    outcome = pytest.main(["-q", "--tb=short", "--show-capture=no", *tests], plugins=[count])
    print(json.dumps({**count.totals, "never_stored": count.never_stored}))
    raise SystemExit(outcome)


if __name__ == "__main__":
    main()
