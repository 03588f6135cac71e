import asyncio
from collections.abc import Awaitable

from django.db import Error
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse, HttpResponseBase

PATIENCE_SECONDS = 4


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        # A real table, because SQLite answers "SELECT 1" without opening its file.
        MigrationRecorder.Migration.objects.exists()
    except Error:
        return _not_answering()
    return HttpResponse("ok\n", content_type="text/plain")


async def in_time(answer: Awaitable[HttpResponseBase]) -> HttpResponseBase:
    """A frozen database raises no error, and cannot enforce a time limit of its own."""
    try:
        return await asyncio.wait_for(answer, PATIENCE_SECONDS)
    except TimeoutError:
        return _not_answering()


def _not_answering() -> HttpResponse:
    return HttpResponse("The database is not answering.\n", status=503, content_type="text/plain")
