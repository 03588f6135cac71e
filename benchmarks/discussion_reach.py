"""A hall answers a question, while another workshop fights a battle.

    python benchmarks/discussion_reach.py --phones 300 --seconds 8 --json

It starts the real server on loopback. Every phone holds its stream open, fetches its form when the question
opens, and sends a written answer. The answers are spread evenly over --seconds, and one in ten is sent twice.
With --seconds 0 they are all sent at once.

The projector is open, and so is a facilitator's page, which fetches itself after each change as a browser's
does. The battle takes an action every quarter of a second, first alone and then beside the answers.
"""

import asyncio
import re
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks.scratch_site import Site
from benchmarks.streams import watch
from benchmarks.timing import run_timed, spread

ANSWER = "Sample answer {}: let students try the hard thing early, where a mistake is cheap."
BETWEEN_ACTIONS = 0.25
QUIET_ACTIONS = 20
PATIENCE_SECONDS = 60


class Browser:
    """Bare requests, since an HTTP client for each of 300 phones would take the processor from the server."""

    def __init__(self, site: Site, user: object) -> None:
        self.port, self.cookies = site.port, site.cookies(user)

    async def send(self, path: str, form: dict[str, object] | None = None) -> int:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        body = urlencode(form or {})
        head = [
            f"{'POST' if form else 'GET'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Cookie: " + "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            f"X-CSRFToken: {self.cookies['csrftoken']}",
            "HX-Request: true",
            "Connection: close",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        writer.write("\r\n".join([*head, "", body]).encode())
        response = await reader.read()
        writer.close()
        return int(response.split(maxsplit=2)[1])


async def follow_projector(port: int, path: str, counted_at: list[float]) -> None:
    """Note when the projector's count of answers first reaches each number."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
    writer.write(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAccept: text/event-stream\r\n\r\n".encode()
    )
    while line := await reader.readline():
        if found := re.search(rb"(\d+) of \d+ answered", line):
            counted_at += [time.perf_counter()] * (int(found[1]) - len(counted_at))


async def measure(site: Site, phone_count: int, seconds: float) -> dict[str, float]:
    from django.urls import reverse

    from battles.play.projectors import projector_of
    from benchmarks.room import Room
    from discussions.kinds import AnswerForm
    from discussions.models import Answer, Asking
    from discussions.outline import QuestionOutline
    from discussions.questions import add_question

    hall, elsewhere = Room(site), Room(site)
    battle, _ = elsewhere.start_endless_battle()
    assert battle.projector
    arena = await watch(site.port, reverse("projector_stream", args=[battle.projector.token]), "")
    console, leader = Browser(site, elsewhere.facilitator), Browser(site, hall.facilitator)
    actions: list[float] = []

    async def act() -> None:
        move, began = elsewhere.move(battle, len(actions)), time.perf_counter()
        if (status := await console.send(move.path, move.form)) != 200:
            raise SystemExit(f"An action was answered with {status}.")
        while not arena.version.endswith(f".{len(actions) + 1}"):
            await asyncio.sleep(0.002)
        actions.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(BETWEEN_ACTIONS)

    session = hall.topics[0].session
    add_question(session.topic, QuestionOutline("A sample question?", AnswerForm.WRITTEN, anonymous=True), 0)
    phones = [Browser(site, member.user) for member in hall.join(phone_count)]
    streams = [await watch(site.port, hall.path("battle_now_stream"), p.cookies["sessionid"]) for p in phones]
    counted_at: list[float] = []
    projector = reverse("projector_stream", args=[projector_of(hall.workshop).token])
    tasks = [asyncio.create_task(follow_projector(site.port, projector, counted_at))]
    while not all(stream.version for stream in streams):
        await asyncio.sleep(0.05)
    for _ in range(QUIET_ACTIONS):
        await act()

    changed = asyncio.Event()
    runner = await watch(site.port, hall.path("session_stream", session.pk), leader.cookies["sessionid"])
    runner.on_update = lambda _: changed.set()

    async def follow_runner() -> None:
        while await changed.wait():
            changed.clear()
            await leader.send(hall.path("session_stage", session.pk))

    async def fight() -> None:
        while True:
            await act()

    tasks += [asyncio.create_task(follow_runner()), asyncio.create_task(fight())]
    opened = time.perf_counter()
    await leader.send(hall.path("session_step", session.pk), {"to": "discussion/1"})
    await asyncio.gather(*(phone.send(hall.path("battle_now_own")) for phone in phones))
    asking, began = Asking.objects.get().pk, time.perf_counter()
    waits: list[float] = []
    server = site.processes()[0]
    cpu_before = sum(server.cpu_times()[:2])

    async def answer(number: int) -> int:
        await asyncio.sleep(seconds * number / phone_count)
        form: dict[str, object] = {"asking": asking, "text": ANSWER.format(number)}
        path, sent = hall.path("discussion_answer", session.pk), time.perf_counter()
        statuses = await asyncio.gather(
            *(phones[number].send(path, form) for _ in range(1 + (number % 10 == 0)))
        )
        waits.append(1000 * (time.perf_counter() - sent))
        return sum(status != 200 for status in statuses)

    refused = sum(await asyncio.gather(*map(answer, range(phone_count))))
    last_in = time.perf_counter()
    while len(counted_at) < phone_count and time.perf_counter() < last_in + PATIENCE_SECONDS:
        await asyncio.sleep(0.005)
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()
    stored = list(Answer.objects.values_list("text", flat=True))
    behind = [1000 * (at - began - seconds * number / phone_count) for number, at in enumerate(counted_at)]
    return {
        "phones": phone_count,
        "last_form_seconds": began - opened,
        "last_answer_seconds": last_in - began,
        "server_cpu_seconds": sum(server.cpu_times()[:2]) - cpu_before,
        **spread("answer_", waits),
        "refused": refused,
        "lost": len({ANSWER.format(number) for number in range(phone_count)} - set(stored)),
        "doubled": len(stored) - len(set(stored)),
        "dropped_streams": sum(stream.dropped for stream in streams),
        "projector_count": len(counted_at),
        **spread("projector_behind_", behind),
        **spread("battle_alone_", actions[4:QUIET_ACTIONS]),
        **spread("battle_beside_", actions[QUIET_ACTIONS:]),
    }


def main() -> None:
    run_timed(__doc__, measure, phones=(1, 300, 1000), seconds=(0, 8.0, 60))


if __name__ == "__main__":
    main()
