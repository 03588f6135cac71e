import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from uvicorn.supervisors import Multiprocess

from accounts.first_admin import setup_path
from goblin_site import network
from goblin_site.demo import demo_entrances
from goblin_site.preparation import only_server, prepare_site

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Prepare the database and serve the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default 8000)")
        parser.add_argument("--lan", action="store_true", help="let phones on the same network in")
        parser.add_argument("--demo", action="store_true", help="add a sample workshop, midway through")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument("--workers", type=int, default=1, help="server processes (needs PostgreSQL)")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["workers"] < 1:
            raise CommandError("--workers must be 1 or more.")
        if options["workers"] > 1 and connection.vendor != "postgresql":
            raise CommandError("Workers share live updates through PostgreSQL. Set DATABASE_URL, or use one.")
        host = options["host"] or ("0.0.0.0" if options["lan"] else "127.0.0.1")
        # The folder first, since the advice for a taken port is to try another.
        with only_server(), network.listen_on(host, options["port"]) as listener:
            address = self.settle_address(host, listener.getsockname()[1], options["lan"])
            prepare_site(self.say)
            first_page = self.greet(address, options["demo"])
            connection.close()
            if not options["no_browser"] and _has_desktop():
                threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
            self.run_server(listener, options["workers"])

    def settle_address(self, host: str, port: int, lan: bool) -> str:
        """The address for people, links and QR codes, when GOBLIN_URL has not given one."""
        if settings.SITE_URL:
            return settings.SITE_URL
        if host in settings.ALLOWED_HOSTS:
            return f"http://{host}:{port}"
        shown, *others = (network.room_addresses() or [""]) if host in EVERY_ADDRESS else [host]
        if not shown:
            if lan:
                raise CommandError("This computer is on no network. Join the room's, or leave out --lan.")
            return f"http://127.0.0.1:{port}"
        # Workers read the environment afresh; this process has already read its settings.
        settings.SITE_URL = os.environ["GOBLIN_URL"] = f"http://{network.in_url(shown)}:{port}"
        settings.ALLOWED_HOSTS += [network.in_url(shown), *others]
        self.say("Anyone on this network can reach the site, over plain HTTP.")
        if others:
            self.say(f"If phones cannot, try --host with another address: {', '.join(others)}")
        return settings.SITE_URL

    def greet(self, address: str, demo: bool) -> str:
        """Print the ways in, and return the one to open."""
        first_page = f"{address}/"
        self.say(f"\nGOBLIN is at {first_page}\nIts data is in {settings.DATA_DIR}")
        if path := setup_path():
            first_page = address + path
            self.say(f"\nCreate the first admin with this one-time link:\n  {first_page}")
        if demo:
            facilitator, participant = (address + path for path in demo_entrances())
            self.say("\nEnter the sample workshop. Each link works once; a restart prints new ones.")
            self.say(f"  As facilitator: {facilitator}")
            self.say(f"  As participant (in a private window): {participant}")
            first_page = facilitator
        self.say("\nPress Ctrl-C to stop.")
        return first_page

    def run_server(self, listener: socket.socket, workers: int) -> None:
        network.allow_many_connections()
        config = uvicorn.Config(
            "goblin_site.asgi:application",
            workers=workers,
            loop="goblin_site.windows:event_loop" if sys.platform == "win32" and workers == 1 else "auto",
            lifespan="on",
            ws="none",
            # An address can be a sign-in link, so requests are not logged.
            access_log=False,
            log_level="warning",
            server_header=False,
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
            timeout_worker_healthcheck=30,
        )
        with suppress(KeyboardInterrupt):
            if workers > 1:
                Multiprocess(config, sockets=[listener]).run()
            else:
                uvicorn.Server(config).run(sockets=[listener])

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in the server's own terminal."""
    if os.name == "nt" or os.uname().sysname == "Darwin":
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
