from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST
from requests import RequestException

from accounts import campus
from accounts.adapters import back_to_sign_in
from accounts.campus_failures import report_error
from accounts.campus_provider import CampusProvider, ProviderFault
from accounts.signing_in import signed_in_user


@require_http_methods(["GET", "POST"])
def campus_sign_in(request: HttpRequest, provider_id: str) -> HttpResponse:
    """allauth's views, which would answer 500 while the provider is down."""
    # Connecting changes an account, so a link on another site must not start it.
    if request.method == "GET" and "process" in request.GET:
        return redirect("account_settings")
    try:
        return oidc.login(request, provider_id)
    except (RequestException, ProviderFault) as error:
        return back_to_sign_in(request, report_error(error))


def campus_callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    if not campus.provider_name():
        raise Http404
    try:
        return OAuth2CallbackView.adapter_view(CampusProvider(request, provider_id))(request)
    except (RequestException, ProviderFault) as error:
        return back_to_sign_in(request, report_error(error))


@login_required
@require_POST
def campus_disconnect(request: HttpRequest) -> HttpResponse:
    try:
        campus.disconnect(signed_in_user(request))
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    else:
        messages.success(request, "Your campus account is disconnected. Sign in with your password.")
    return redirect("account_settings")
