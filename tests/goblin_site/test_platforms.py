"""What Windows and an Intel Mac need, tried with stand-ins for what only they have."""

import asyncio
import runpy
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.conf import settings

from goblin_site.windows import keep_accepting
from tabletop import background


class DroppingProactor:
    """Stands in for Windows. The first phone drops while connecting, and the second connects."""

    def __init__(self):
        self.outcomes = [OSError(64, "The network name is no longer available"), ("phone", "address")]

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        accepted = self.loop.create_future()
        if self.outcomes:
            outcome = self.outcomes.pop(0)
            (accepted.set_exception if isinstance(outcome, OSError) else accepted.set_result)(outcome)
        return accepted

    def select(self, timeout):
        return []

    def close(self):
        pass


@pytest.mark.parametrize("mended", [True, False])
def test_asyncios_proactor_loop_outlives_a_dropped_phone_only_when_mended(mended):
    proactor, outcome = DroppingProactor(), []
    if mended:
        keep_accepting(proactor)

    def serve():
        loop = BaseProactorEventLoop(proactor)

        def note(what):
            outcome.append(what)
            loop.stop()

        loop._make_socket_transport = lambda connected, *args, **more: note(connected)
        loop.set_exception_handler(lambda _, fault: note(fault["message"]))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            loop._start_serving(asyncio.Protocol, listener)
            loop.run_forever()
            outcome.append("closed" if listener.fileno() == -1 else "listening")
            loop._stop_accept_futures()
            loop.call_soon(loop.stop)
            loop.run_forever()
        loop.close()

    # In a thread, because the browser tests leave a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(serve).result(timeout=30)
    assert outcome == (["phone", "listening"] if mended else ["Accept failed on a socket", "closed"])


def test_on_windows_thinking_runs_below_normal_priority(monkeypatch):
    windows = Mock()
    monkeypatch.setattr(background, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(background.ctypes, "windll", windows, raising=False)
    monkeypatch.setattr(background, "signal", Mock())
    monkeypatch.setattr(background, "threading", Mock())
    background._step_back()
    assert windows.kernel32.SetPriorityClass.call_args.args[1] == 0x4000


def test_the_installer_prefers_a_release_that_has_a_wheel(monkeypatch, tmp_path):
    install = runpy.run_path(str(settings.BASE_DIR / "run.py"))["install"]
    commands = Mock(**{"call.return_value": 0})
    monkeypatch.setitem(install.__globals__, "VENV", str(tmp_path))
    monkeypatch.setitem(install.__globals__, "subprocess", commands)
    install("requirements.txt")
    assert "--prefer-binary" in commands.call.call_args.args[0]
