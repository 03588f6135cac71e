"""What people see when a request cannot be met: the cause, and whatever they had typed."""

import errno
import re
import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

SECRET_FIELD = re.compile("password|token|secret")


def refusal(status: int, title: str, cause: str, request: HttpRequest | None = None) -> HttpResponse:
    """Drawn without the request's user or session, as the database may be what failed."""
    context = {"title": title, "cause": cause, "typed": _typed(request) if request else []}
    return HttpResponse(render_to_string("site/error.html", context), status=status)


def storage_refusal(error: BaseException, request: HttpRequest | None = None) -> HttpResponse:
    if _is_disk_full(error):
        title, cause = "The site's disk is full", "The site's disk is full, so this was not saved."
    else:
        title, cause = "The database is not answering", "The site cannot reach its database just now."
    advice = "Try again in a moment, and tell whoever runs the site if it lasts."
    response = refusal(503, title, f"{cause} {advice}", request)
    response["Retry-After"] = "5"
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return refusal(400, "That is too much at once", "The form held more than the site accepts.")
    cause = "Check the address. If you run this site, GOBLIN_URL must name the address that people use."
    return refusal(400, "That request could not be read", cause)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = str(exception) or "Your account may not open this page. Ask your facilitator if you need it."
    return refusal(403, "This door is not yours", cause, request)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = "There is nothing here for you. The link may be old, or meant for another account."
    return refusal(404, "The goblins have made off with this page", cause, request)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if error and (_is_disk_full(error) or isinstance(error, OperationalError | InterfaceError)):
        return storage_refusal(error, request)
    if isinstance(error, IntegrityError) and _points_at_nothing(error):
        cause = "What this belongs to was merged or deleted just as you sent it, so it was not saved."
        return refusal(410, "That had just changed", f"{cause} Reload the page and try again.", request)
    cause = "That is the site's fault, not yours. Try again, and tell whoever runs the site if it lasts."
    return refusal(500, "Something broke", cause, request)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = "The form was too old, or cookies are off. Go back, reload the page and send it again."
    return refusal(403, "That form had expired", cause, request)


def _is_disk_full(error: BaseException) -> bool:
    full = getattr(error, "errno", None) == errno.ENOSPC
    return full or bool(re.search("disk is full|No space left", str(error)))


def _points_at_nothing(error: IntegrityError) -> bool:
    """Both databases use these words when a new row refers to one that has been deleted."""
    return "foreign key constraint" in str(error).lower()


def _typed(request: HttpRequest) -> list[str]:
    try:
        fields = list(request.POST.lists())
    except Exception:  # An unreadable form may be the very fault that is being reported.
        return []
    values = (value for name, values in fields if not SECRET_FIELD.search(name) for value in values)
    # Spaces, another script or a web address tell writing from ids, keys and ticks.
    return [value for value in values if " " in value.strip() or "://" in value or not value.isascii()]
