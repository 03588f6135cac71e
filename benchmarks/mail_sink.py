"""A mail server of the benchmark's own, on loopback. It notes each recipient, and passes nothing on."""

import asyncio
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from aiosmtpd.controller import Controller

from benchmarks.audit import Write, mail_faults
from benchmarks.scratch_site import Site, free_port

PATIENCE_SECONDS = 120
# Between taking a message and saying so, which is when a kill can double it.
ANSWER_SECONDS = 0.03


class MailSink:
    def __init__(self) -> None:
        self.port = free_port()
        self.received: list[str] = []
        # The address of each sending that the site began and never recorded, by its letter and its time.
        self.cut_short: dict[tuple[int, datetime | None], str] = {}

    def start(self) -> None:
        self.controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60)
        self.controller.start()

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        self.received += envelope.rcpt_tos
        await asyncio.sleep(ANSWER_SECONDS)
        return "250 OK"

    @contextmanager
    def stopped(self) -> Iterator[None]:
        self.controller.stop()
        yield
        self.start()

    def skip_the_wait(self) -> None:
        """Call it while nothing is being sent. It spares the minutes before the site would try again."""
        from django.utils import timezone

        from accounts.models import Letter

        unsent = Letter.objects.filter(state__in=[Letter.State.WAITING, Letter.State.SENDING])
        for letter in unsent.filter(state=Letter.State.SENDING):
            self.cut_short[letter.pk, letter.tried_at] = letter.to
        unsent.update(due_at=timezone.now())

    def settle(self, site: Site, writes: Iterable[Write], *flags: str) -> dict[str, int]:
        """Restart the site, which makes it look for news, and audit the mail once its queue is empty."""
        from accounts.models import Letter

        owed = [address for write in writes for address in write.mails]
        site.interrupt()
        self.skip_the_wait()
        site.start(*flags)
        unsent = Letter.objects.exclude(state=Letter.State.SENT)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (set(owed) - set(self.received) or unsent.exists()) and time.monotonic() < deadline:
            time.sleep(0.5)
        site.interrupt()
        return mail_faults(owed, self.received, self.cut_short.values()) | {"mail_stuck": unsent.count()}


@contextmanager
def mail_sink(site: Site) -> Iterator[MailSink]:
    """The site sends its mail here from its next start."""
    sink = MailSink()
    os.environ.update(
        GOBLIN_URL=site.url,
        GOBLIN_SMTP_HOST="127.0.0.1",
        GOBLIN_SMTP_PORT=str(sink.port),
        GOBLIN_SMTP_SECURITY="none",
        GOBLIN_MAIL_FROM="goblin@sample.invalid",
        GOBLIN_MAIL_PER_MINUTE="9999",
    )
    sink.start()
    try:
        yield sink
    finally:
        sink.controller.stop()
