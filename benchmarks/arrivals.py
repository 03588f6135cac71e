"""Getting people in: reading rosters at and past the limits, and a room joining at once.

python -m benchmarks.arrivals
"""

import io
import json
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import httpx
import xlsxwriter

from benchmarks.costs import cost_of
from benchmarks.scratch_site import Site, scratch_site

ROOM = 30


def people(count: int) -> list[tuple[str, str]]:
    return [("Name", "Email"), *((f"Sample Person {n}", f"person{n}@example.edu") for n in range(count))]


def as_csv(count: int) -> bytes:
    return "\n".join(map(",".join, people(count))).encode()


def as_xlsx(count: int, far_corner: bool = False) -> bytes:
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(people(count)):
            sheet.write_row(number, 0, row)
        if far_corner:
            sheet.write("XFD1048576", "stray")
    return stream.getvalue()


def inflating(megabytes: int) -> bytes:
    stream = io.BytesIO(as_xlsx(1))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive, archive.open("padding", "w") as part:
        for _ in range(megabytes):
            part.write(b" " * 2**20)
    return stream.getvalue()


def read(data: bytes) -> dict[str, Any]:
    from workshops.rosters.reading import read_file
    from workshops.rosters.roster import RosterError

    def outcome() -> str:
        try:
            return f"{len(read_file(data).people)} people"
        except RosterError as error:
            return str(error)

    cost = cost_of(outcome)
    return {
        "outcome": cost.outcome,
        "cpu_ms": round(cost.cpu_seconds * 1000),
        "peak_mb": round(cost.peak_mb, 1),
    }


def join_at_once(site: Site) -> dict[str, Any]:
    from workshops.models import Workshop

    workshop = Workshop.objects.create(name="Sample")
    site.start()

    def join(number: int) -> bool:
        with httpx.Client(base_url=site.url, timeout=300, trust_env=False) as phone:
            phone.get(workshop.join_path)
            form = {
                "name": "Sample",
                "email": f"person{number}@example.edu",
                "password": "lantern and ladder",
            }
            form["csrfmiddlewaretoken"] = phone.cookies["csrftoken"]
            return phone.post(workshop.join_path, data=form, follow_redirects=True).is_success

    began, cpu_before = time.perf_counter(), site.cpu_seconds()
    with ThreadPoolExecutor(ROOM) as room:
        errors = list(room.map(join, range(ROOM))).count(False)
    return {
        "joined": workshop.memberships.count(),
        "errors": errors,
        "seconds": round(time.perf_counter() - began, 1),
        "server_cpu_seconds": round(site.cpu_seconds() - cpu_before, 1),
    }


def main() -> None:
    with scratch_site() as site:
        files = {
            "CSV, 5,000 rows": as_csv(5000),
            "XLSX, 5,000 rows": as_xlsx(5000),
            "CSV, 100,000 rows": as_csv(100_000),
            "XLSX, 30,000 rows": as_xlsx(30_000),
            "XLSX, a cell in the far corner": as_xlsx(30, far_corner=True),
            "XLSX that unpacks to 200 MB": inflating(200),
        }
        for name, data in files.items():
            print(json.dumps({"roster": name, **read(data)}), flush=True)
        print(json.dumps(join_at_once(site)))


if __name__ == "__main__":
    main()
