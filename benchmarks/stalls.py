"""Whether anything else on the site holds up a battle.

    python -m benchmarks.stalls [NAME ...]

It starts the real server on loopback, and plays a battle in one workshop, a move every tenth of a second.
Each disturbance happens all at once in another workshop. The mail server and the sign-in provider are
sockets of the benchmark's own that accept a connection and then say nothing.
"""

import asyncio
import io
import json
import os
import socket
import statistics
import sys
import time
import traceback
import uuid
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

import httpx
from PIL import Image

from benchmarks.scratch_site import Site, scratch_site

if TYPE_CHECKING:
    from benchmarks.room import Room
    from workshops.models import Membership

HALL = 300
USUAL_MOVES = 40
# A hanging service is watched for this long. Its requests are not waited for.
HANG_SECONDS = 12

Request = Callable[[httpx.AsyncClient], Awaitable[httpx.Response]]


def photo() -> bytes:
    file = io.BytesIO()
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.effect_noise((4000, 3000), 12).convert("RGB").save(file, "JPEG", quality=80, exif=exif)
    return file.getvalue()


def sent_by(cookies: dict[str, str], method: str, path: str, **options: Any) -> Request:
    headers = {"X-CSRFToken": cookies["csrftoken"], "Cookie": "; ".join(map("=".join, cookies.items()))}
    return lambda client: client.request(method, path, headers=headers, **options)


def new_fit(room: "Room", party: list["Membership"]) -> Request:
    """Open the set-up of a battle that has never been fitted, and ask again until it is, as the page does."""
    from crystals.amounts import Amounts
    from crystals.ledger import pay

    pay(party[0], Amounts(magic=1), "So that no earlier fit will do", str(uuid.uuid4()))
    encounter = room.topics[1].encounters.all()[0]
    form = {"heroes": [member.pk for member in party], "encounter": encounter.pk, "nudging": "offered"}
    preview = sent_by(
        room.site.cookies(room.facilitator), "POST", room.path("battle_setup_preview"), data=form
    )

    async def until_fitted(client: httpx.AsyncClient) -> httpx.Response:
        assert "data-waiting" in (response := await preview(client)).text, "No fit was begun."
        while "data-waiting" in response.text:
            await asyncio.sleep(0.5)
            response = await preview(client)
        return response

    return until_fitted


def disturbances(site: Site) -> dict[str, list[Request]]:
    from django.urls import reverse

    from accounts.models import User
    from benchmarks.room import Room

    hall = Room(site)
    members = hall.join(HALL)
    User.objects.update(email_confirmed=True)
    phones, stranger = [site.cookies(member.user) for member in members], {"csrftoken": "0" * 32}
    topic, picture = hall.topics[0].pk, photo()
    hall.start_battle(members[:6], foes=6, health=50)

    def joins(count: int) -> list[Request]:
        form = {"name": "Sample", "password": "lantern and ladder"}
        forms = [form | {"email": f"sample{count}-{n}@example.edu"} for n in range(count)]
        return [sent_by(stranger, "POST", hall.workshop.join_path, data=each) for each in forms]

    def hand_ins(count: int, activity: str, **options: Any) -> list[Request]:
        form = {"text": "A sample reflection, of a usual length. " * 20, "version": 0}
        path = hall.path("activity", topic, activity)
        return [sent_by(phone, "POST", path, data=form, **options) for phone in phones[:count]]

    forgotten = [{"email": member.user.email} for member in members[:12] if member.user]
    return {
        "30-join": joins(30),
        "120-join": joins(120),
        "300-hand-in": hand_ins(HALL, "video"),
        "300-to-battle": [sent_by(phone, "GET", hall.path("battle_now")) for phone in phones],
        "30-photos": hand_ins(30, "challenge", files={"attachment": ("photo.jpg", picture)}),
        "fit": [new_fit(hall, members[6:12])],
        "mail-hangs": [
            sent_by(stranger, "POST", reverse("forgotten_password"), data=each) for each in forgotten
        ],
        "sign-in-hangs": [sent_by(stranger, "GET", reverse("openid_connect_login"))] * 12,
    }


async def disturb(site: Site, requests: list[Request], patience: float | None) -> list[int]:
    """The status of each request that was answered."""
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=site.url, timeout=600, limits=limits, trust_env=False) as client:
        tasks = [asyncio.ensure_future(request(client)) for request in requests]
        done, unanswered = await asyncio.wait(tasks, timeout=patience)
        for task in unanswered:
            task.cancel()
        return [task.result().status_code for task in done]


class Mover:
    """Plays a battle in a workshop of its own."""

    def __init__(self, site: Site) -> None:
        from benchmarks.room import Room

        self.room, self.step = Room(site), 0
        self.battle, _ = self.room.start_endless_battle()

    def move(self) -> float:
        """The milliseconds that it took."""
        time.sleep(0.1)
        began = time.perf_counter()
        self.room.move(self.battle, self.step).send().raise_for_status()
        self.step += 1
        return 1000 * (time.perf_counter() - began)

    def beside(self, requests: list[Request], patience: float | None) -> tuple[list[float], list[int]]:
        """The time of each move that was made while the requests lasted, and the requests' statuses."""
        # Another process makes the disturbance, or the moves would wait for this one's own Python.
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                os.write(
                    writing, json.dumps(asyncio.run(disturb(self.room.site, requests, patience))).encode()
                )
            except Exception:
                traceback.print_exc()
            finally:
                # Leaving in the usual way would clear away the site, which is the parent's.
                os._exit(0)
        os.close(writing)
        times = [self.move()]
        while not os.waitpid(child, os.WNOHANG)[0]:
            times.append(self.move())
        with open(reading) as statuses:
            return times, json.load(statuses)


def measure(site: Site, names: list[str]) -> None:
    mover = Mover(site)
    for name, requests in disturbances(site).items():
        if names and name not in names:
            continue
        usual = statistics.median(mover.move() for _ in range(USUAL_MOVES))
        began = time.perf_counter()
        times, statuses = mover.beside(requests, HANG_SECONDS if "hangs" in name else None)
        figures = {
            "usual_ms": round(usual),
            "median_times": round(statistics.median(times) / usual, 1),
            "worst_times": round(max(times) / usual, 1),
            "moves": len(times),
            "seconds": round(time.perf_counter() - began, 1),
            "statuses": Counter(statuses),
        }
        print(json.dumps({"beside": name, **figures}), flush=True)


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as silent:
        port = str(silent.getsockname()[1])
        services = {
            "GOBLIN_SMTP_HOST": "127.0.0.1",
            "GOBLIN_SMTP_PORT": port,
            "GOBLIN_MAIL_FROM": "goblin@example.edu",
            "GOBLIN_OIDC_ISSUER": f"http://127.0.0.1:{port}",
            "GOBLIN_OIDC_CLIENT_ID": "sample",
            "GOBLIN_OIDC_CLIENT_SECRET": "sample",
        }
        with scratch_site() as site:
            os.environ.update(services, GOBLIN_URL=site.url, NO_PROXY="127.0.0.1")
            site.start()
            measure(site, sys.argv[1:])


if __name__ == "__main__":
    main()
