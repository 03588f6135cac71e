from allauth.socialaccount.providers.openid_connect import views as oidc
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods
from requests import RequestException


@require_http_methods(["GET", "POST"])
def campus_sign_in(request: HttpRequest, provider_id: str) -> HttpResponse:
    """allauth's views, which would answer 500 while the provider is down."""
    # Connecting changes an account, so a link on another site must not start it.
    if request.method == "GET" and "process" in request.GET:
        return redirect("account_settings")
    try:
        return oidc.login(request, provider_id)
    except (RequestException, KeyError):
        return _unreachable(request)


def campus_callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        return oidc.callback(request, provider_id)
    except RequestException:
        return _unreachable(request)


def _unreachable(request: HttpRequest) -> HttpResponse:
    messages.error(request, "Campus sign-in cannot be reached just now. Try again, or use a password.")
    return redirect("account_login")
