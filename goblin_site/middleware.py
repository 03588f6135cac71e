"""Guards that every page passes through."""

from collections.abc import Callable
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from goblin_site.static_files import edition
from goblin_site.templatetags import form_owner
from goblin_site.views.errors import refusal
from tabletop.live.feeds import Subscription
from tabletop.live.hub import GONE
from workshops.passes import held_pass

Respond = Callable[[HttpRequest], HttpResponse]
# The key of request.META by which goblin_site.handler says that it is serving the request.
HOLDS_STREAMS = "goblin.holds_streams"
# Release 1.0's pages know only the second event, and reload for it.
OUTDATED = b"event: outdated\ndata:\n\n" + GONE
# That of the longest email address.
SEARCH_LENGTH = 254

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
        htmx: HtmxDetails = request.htmx  # type: ignore[attr-defined]
        if response.status_code == 302 and htmx:
            sign_in = reverse(settings.LOGIN_URL)
            if response["Location"].startswith(sign_in):
                page = urlsplit(htmx.current_url or "/").path
                return HttpResponseClientRedirect(f"{sign_in}?{urlencode({'next': page})}")
        return response

    return middleware


def forms_stay_with_their_owner(respond: Respond) -> Respond:
    """Refuse a form that was drawn for one person, once another has signed in on that browser.

    A request that names no owner, as a program's does, goes through. So does one from a browser where
    nobody is signed in, which is then asked to sign in.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return respond(request)
        # htmx sends the page's owner, and a fragment that came later may name another.
        owners = {request.POST.get(form_owner.FIELD), request.headers.get("X-Form-Owner")} - {None, ""}
        if owners and (sender := _account_in_browser(request)) and owners != {str(sender)}:
            cause = "Someone else has signed in on this browser since this page was opened."
            response = refusal(
                403, "This page belongs to someone else", f"{cause} Nothing was saved.", request
            )
            response["X-Sign-Out-First"] = reverse("account_logout")
            return response
        return respond(request)

    return middleware


def _account_in_browser(request: HttpRequest) -> int | None:
    held = held_pass(request)
    return held.membership.user_id if held else request.user.pk


def refuse_nul(respond: Respond) -> Respond:
    """PostgreSQL cannot compare or store a NUL, and no address of ours has one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(400, "That address could not be read", "It holds a character that no page has.")
        return respond(request)

    return middleware


def refuse_long_searches(respond: Respond) -> Respond:
    """SQLite gives up on a very long pattern, and on the many words of a search in the admin."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if len(request.GET.get("q", "")) > SEARCH_LENGTH:
            cause = f"A search can have at most {SEARCH_LENGTH} characters. Go back and shorten it."
            return refusal(400, "That search is too long", cause)
        return respond(request)

    return middleware


def streams_need_our_handler(respond: Respond) -> Respond:
    """Django's own handlers would send a stream as an empty 200, and every screen would stand still."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if isinstance(response, Subscription) and not request.META.get(HOLDS_STREAMS):
            raise ImproperlyConfigured(
                "Live updates need GOBLIN's own handler. Start the site with the serve command, "
                "or point your ASGI server at goblin_site.asgi:application."
            )
        return response

    return middleware


def outdated_pages_reload(respond: Respond) -> Respond:
    """A page left open over an upgrade would draw today's updates with its old styles and scripts."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if isinstance(response, Subscription) and _is_from_outdated_page(request):
            return HttpResponse(OUTDATED, "text/event-stream", headers={"Cache-Control": "no-store"})
        return response

    return middleware


def _is_from_outdated_page(request: HttpRequest) -> bool:
    if "edition" in request.GET:
        return request.GET["edition"] != edition()
    # Neither a page of release 1.0 nor a program names an edition, but only a page sends its own address.
    return "Referer" in request.headers
