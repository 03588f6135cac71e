from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone


class WorkshopMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            return self.get_response(request)
        finally:
            # A workshop's zone must not outlast its request on a thread that is used again.
            timezone.deactivate()
