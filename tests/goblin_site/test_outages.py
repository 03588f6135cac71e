"""The database restarts, or stops answering, under a running site."""

import threading
from contextlib import closing

import httpx
import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from goblin_site.views import health


def test_healthz_answers_503_while_the_database_is_frozen_and_200_after(server, monkeypatch):
    thawed = threading.Event()
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        with monkeypatch.context() as frozen:
            frozen.setattr(health, "PATIENCE_SECONDS", 0.05)
            frozen.setattr(MigrationRecorder.Migration.objects, "exists", thawed.wait)
            try:
                assert [client.get("/healthz").status_code for _ in range(3)] == [503] * 3
            finally:
                thawed.set()
        assert client.get("/healthz").status_code == 200


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL has a pool.")
def test_the_first_query_succeeds_after_every_pooled_connection_has_died(transactional_db):
    with closing(connection.copy("restarted")) as site:
        try:
            site.pool.open()
            held = [site.pool.getconn() for _ in range(8)]
            with connection.cursor() as cursor:
                for each in held:
                    cursor.execute("SELECT pg_terminate_backend(%s, 10000)", [each.info.backend_pid])
                    site.pool.putconn(each)
            with closing(site), site.cursor() as cursor:
                cursor.execute("SELECT 7")
                assert cursor.fetchone() == (7,)
        finally:
            site.close_pool()
