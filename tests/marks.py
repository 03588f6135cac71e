"""Marks each test by what it needs, and offers --quick. pyproject.toml says what each mark means."""

import os

import pytest

MARK_OF_FIXTURE = {
    "browser": "browser",
    "webkit": "browser",
    "db": "database",
    "transactional_db": "database",
}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the browser tests and the slow ones")


# Before pytest applies -m.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for fixture in MARK_OF_FIXTURE.keys() & item.fixturenames:
            item.add_marker(MARK_OF_FIXTURE[fixture])
        if item.get_closest_marker("django_db"):
            item.add_marker("database")
        if os.environ.get("CI") and item.get_closest_marker("browser"):
            # A tap can beat a redraw on a busy machine. The summary lists every test that needed this.
            item.add_marker(pytest.mark.flaky(reruns=1))
    if config.getoption("quick"):
        left_out = {item for item in items if any(map(item.get_closest_marker, ("browser", "sweep", "slow")))}
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]
