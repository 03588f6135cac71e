"""Why a campus sign-in failed: one sentence for the person, and the cause for the log."""

import logging
from urllib.parse import urlsplit

from django.http import HttpRequest
from requests import RequestException, Timeout
from requests.exceptions import JSONDecodeError, SSLError

from accounts.campus_provider import CodeRefused, ProviderFault, error_codes

logger = logging.getLogger(__name__)

UNREACHABLE = "Campus sign-in cannot be reached just now. Try again, or use a password."
DENIED = "Campus sign-in did not finish, because it was cancelled or your campus did not allow it."
STALE = "Campus sign-in did not finish, because it took too long or began in another browser. Try again."
MISCONFIGURED = (
    "Campus sign-in did not finish, because of how it is set up. Use a password, and tell this site's admin."
)


def log_failure(cause: str) -> None:
    logger.warning("Campus sign-in failed. %s", cause)


def report_error(error: Exception) -> str:
    """Log the cause, and return what to tell the person."""
    log_failure(cause_of(error))
    if isinstance(error, CodeRefused):
        return STALE
    if isinstance(error, SSLError | JSONDecodeError) or not isinstance(error, RequestException):
        return MISCONFIGURED
    return UNREACHABLE if error.response is None or error.response.status_code >= 500 else MISCONFIGURED


def report_return(request: HttpRequest, *, expected: bool) -> str:
    """As `report_error`, for someone whom the provider sent back with no code, or whom nobody awaited."""
    if not expected:
        log_failure("The browser came back too late, twice, or without the cookie that it left with.")
        return STALE
    log_failure(f"The provider sent the person back without signing them in: {error_codes(request.GET)}.")
    return DENIED if request.GET.get("error") == "access_denied" else MISCONFIGURED


def cause_of(error: Exception) -> str:
    """Never a library's own text, which can quote a token."""
    if isinstance(error, ProviderFault):
        return str(error)
    if isinstance(error, JSONDecodeError):
        return "The provider's userinfo is not plain JSON. Switch off its signing and encryption there."
    if not isinstance(error, RequestException) or error.request is None:
        return f"The provider's answer could not be used ({type(error).__name__})."
    parts = urlsplit(str(error.request.url))
    address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    if isinstance(error, SSLError):
        return (
            f"No trusted connection could be made to {address}. "
            "If its certificate comes from a private authority, name that authority's file in SSL_CERT_FILE."
        )
    if error.response is not None:
        return f"{address} answered with status {error.response.status_code}."
    if isinstance(error, Timeout):
        return f"{address} did not answer in time."
    return f"{address} cannot be reached."
