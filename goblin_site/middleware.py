"""Guards that every page passes through."""

import errno
import logging
from collections.abc import Callable
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from goblin_site.views.errors import refusal, storage_refusal

logger = logging.getLogger(__name__)
Respond = Callable[[HttpRequest], HttpResponse]

# Inline styles stay, for widths such as a health bar's. Forms may lead to the campus sign-in.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
)


def content_security_policy(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    return middleware


def whole_page_sign_in(respond: Respond) -> Respond:
    """Without this, htmx would put the sign-in page inside the fragment whose login had expired."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if response.status_code == 302 and request.headers.get("HX-Request"):
            sign_in = reverse(settings.LOGIN_URL)
            if response["Location"].startswith(sign_in):
                page = urlsplit(request.headers.get("HX-Current-URL", "/")).path
                return HttpResponseClientRedirect(f"{sign_in}?{urlencode({'next': page})}")
        return response

    return middleware


class StorageGuard:
    """Keeps from the database what it cannot hold, and says so plainly when it cannot be written to."""

    def __init__(self, respond: Respond) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot compare or store a NUL, and nobody types one.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(400, "That address could not be read", "It holds a character that no page has.")
        return self.respond(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        disk_full = isinstance(error, OSError) and error.errno == errno.ENOSPC
        if not (disk_full or isinstance(error, OperationalError | InterfaceError)):
            return None
        logger.error("Storage failed: %s", error)
        return storage_refusal(error, request)
