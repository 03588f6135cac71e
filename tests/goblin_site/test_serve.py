"""The commands that start the site."""

import re
import runpy
import socket
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from goblin_site import network
from goblin_site.management.commands.serve import Command
from goblin_site.preparation import migrate
from tests.goblin_site.shell import Shell

pytestmark = pytest.mark.slow


def test_a_first_start_serves_and_prints_a_link_for_the_first_admin(tmp_path):
    with Shell(tmp_path).serving() as (_, printed):
        home, link = re.findall(r"http://127\.0\.0\.1:\S+", printed)
        with httpx.Client(base_url=home, trust_env=False, timeout=60) as client:
            assert client.get("/healthz").status_code == 200
            assert client.get("/static/site/base.css").status_code == 200
            assert 'type="password"' in client.get(link).text
    assert len((tmp_path / "secret_key").read_text()) > 50
    assert list(tmp_path.glob("before-upgrade-*")) == []


def test_the_database_is_copied_before_it_is_migrated(tmp_path):
    shell = Shell(tmp_path)
    assert shell.run("migrate", "contenttypes").returncode == 0
    with shell.serving() as (_, printed):
        (copy,) = tmp_path.glob("before-upgrade-*.sqlite3")
        assert copy.name in printed
    with closing(sqlite3.connect(copy)) as earlier:
        assert earlier.execute("SELECT DISTINCT app FROM django_migrations").fetchall() == [("contenttypes",)]


def test_a_database_is_not_upgraded_under_a_server_that_still_has_it_open(tmp_path):
    shell = Shell(tmp_path)
    assert shell.run("migrate", "contenttypes").returncode == 0
    with closing(sqlite3.connect(tmp_path / "goblin.sqlite3")) as earlier_server:
        apps = "SELECT DISTINCT app FROM django_migrations"
        assert earlier_server.execute(apps).fetchall() == [("contenttypes",)]
        assert "Stop the earlier GOBLIN" in shell.run("serve", "--no-browser", "--port", "0").stderr
        assert earlier_server.execute(apps).fetchall() == [("contenttypes",)]
    assert list(tmp_path.glob("before-upgrade-*")) == []


def test_a_database_from_a_newer_release_is_not_served(db):
    MigrationRecorder(connection).record_applied("battles", "9999_later")
    with pytest.raises(CommandError, match="newer release .*battles.9999_later"):
        migrate()


def test_a_taken_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is already in use"):
            call_command("serve", port=port)


def test_an_old_python_gets_a_plain_message(monkeypatch):
    main = runpy.run_path(str(settings.BASE_DIR / "run.py"))["main"]
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 or newer, and this is 3.9"):
        patch.setattr(sys, "version_info", (3, 9, 2))
        main([])


def test_on_a_lan_links_carry_the_address_that_phones_can_reach(monkeypatch, settings):
    def adapter(name, address):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])

    adapters = [adapter("lo", "127.0.0.1"), adapter("docker0", "172.17.0.1"), adapter("wlan0", "192.0.2.7")]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setenv("GOBLIN_URL", "")
    settings.SITE_URL, settings.ALLOWED_HOSTS = "", ["127.0.0.1"]
    assert Command().settle_address("0.0.0.0", 8000, lan=True) == settings.SITE_URL == "http://192.0.2.7:8000"
    assert "192.0.2.7" in settings.ALLOWED_HOSTS


def test_an_https_address_in_any_case_passes_the_deployment_check(tmp_path):
    flags = ("check", "--deploy", "--fail-level", "WARNING")
    result = Shell(tmp_path).run(*flags, GOBLIN_URL="HTTPS://Goblin.example.edu/")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_public_address_that_is_no_address_is_named(tmp_path):
    result = Shell(tmp_path).run("check", GOBLIN_URL="goblin.example.edu")
    assert result.returncode == 1
    assert result.stderr.startswith("GOBLIN cannot start. GOBLIN_URL is 'goblin.example.edu'")
