from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from workshops.passes import held_pass

# Where a pass's holder goes instead of the pages that belong to the whole account.
INSTEAD = {settings.LOGIN_REDIRECT_URL: settings.WORKSHOP_HOME_URL, "account_settings": "held_pass"}


class WorkshopMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            return self.get_response(request)
        finally:
            # A workshop's zone must not outlast its request on a thread that is used again.
            timezone.deactivate()

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        """Honour a pass on the routes of its own workshop. There `request.by_pass` is true."""
        route = request.resolver_match.view_name if request.resolver_match else ""
        if "workshop_id" not in kwargs and route not in INSTEAD:
            return None
        held = held_pass(request)
        if held is None or held.membership.user is None:
            return None
        if route in INSTEAD:
            return redirect(INSTEAD[route], held.membership.workshop_id)
        if kwargs["workshop_id"] == held.membership.workshop_id:
            request.user = held.membership.user
            request.by_pass = True  # type: ignore[attr-defined]
        return None
