"""A program written against the first release keeps working. The records were taken at commit d512043."""

import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from compatibility.moved import MOVED
from tests.first_release import surface

POSITIONAL = ("positional_only", "positional_or_keyword")
ANY_NUMBER = ("var_positional", "var_keyword")


def recorded(name):
    return json.loads((Path(surface.__file__).parent / f"{name}.json").read_text())


def each_address(routes):
    """The admin lists its apps in one pattern, which grows with them."""
    for address, name in routes:
        apps = re.fullmatch(r"admin/\^\(\?P<app_label>(.+)\)/\$", address)
        yield from ([f"admin/{app}/", name] for app in apps[1].split("|")) if apps else [[address, name]]


def breaks(then, now):
    """Why a call that fitted the arguments `then` might not fit them `now`."""
    kinds = {kind for _, kind, _ in now}
    by_name = {name: (kind, optional) for name, kind, optional in now}
    places = [name for name, kind, _ in now if kind in POSITIONAL]
    for place, (name, kind, optional) in enumerate(then):
        if kind in ANY_NUMBER:
            if kind not in kinds:
                yield f"no longer takes *{name}"
        elif name not in by_name:
            yield f"has lost {name}"
        elif kind in POSITIONAL and places[place : place + 1] != [name]:
            yield f"has moved {name}"
        elif optional and not by_name[name][1]:
            yield f"now requires {name}"
    known = {name for name, _, _ in then}
    for name, kind, optional in now:
        if name not in known and kind not in ANY_NUMBER and not optional:
            yield f"now requires {name}"


@pytest.mark.parametrize(
    ("now", "faults"),
    [
        (lambda a, b=1, c=2: None, []),
        (lambda a: None, ["has lost b"]),
        (lambda a, b: None, ["now requires b"]),
        (lambda a, c=2, b=1: None, ["has moved b"]),
        (lambda a, b=1, *, c: None, ["now requires c"]),
    ],
)
def test_a_change_of_arguments_is_noticed(now, faults):
    assert list(breaks(surface.arguments(lambda a, b=1: None), surface.arguments(now))) == faults


@pytest.mark.parametrize("record", ["names", "exported"])
def test_every_function_and_class_is_there_with_its_arguments(record):
    faults = []
    for name, then in recorded(record).items():
        try:
            faults += [f"{name} {fault}" for fault in breaks(then, surface.arguments(resolve_name(name)))]
        except (ImportError, AttributeError):
            faults.append(f"{name} is gone")
    assert faults == []


def test_every_route_is_there_under_its_name():
    now = list(each_address(surface.routes()))
    assert [route for route in each_address(recorded("routes")) if route not in now] == []


@pytest.mark.parametrize("command", recorded("commands"))
def test_every_command_takes_its_flags(command):
    then, now = recorded("commands")[command], surface.flags(command)
    for flag, (required, takes_value, choices) in then.items():
        assert now[flag][0] <= required and now[flag][1] == takes_value, flag
        assert not now[flag][2] or set(choices) <= set(now[flag][2]), flag
    assert [flag for flag in now.keys() - then.keys() if now[flag][0]] == []


def test_every_line_of_the_table_leads_somewhere():
    for old, new in MOVED.items():
        if ":" in old:
            assert resolve_name(old) is resolve_name(new)
        else:
            assert import_module(old).__name__ == old


def test_old_paths_into_the_rules_need_no_django():
    program = "import sys; from battles.rules import Battle; from battles.rules.outlook import *; label"
    program += "; import battles.rules.sentences; assert 'django' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[1]).returncode == 0
