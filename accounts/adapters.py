"""Where allauth asks the site what to do."""

from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from requests import Session

from accounts import campus, campus_failures
from accounts.campus_provider import CampusProvider, SystemTrust
from accounts.models import User


def back_to_sign_in(request: HttpRequest, reason: str) -> HttpResponse:
    messages.error(request, reason)
    return redirect("account_settings" if request.user.is_authenticated else "account_login")


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": "That address and password do not match an account.",
    }

    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *args: Any, **more: Any
    ) -> None:
        """The next page shows well enough that someone has signed in or out."""
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, template, *args, **more)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        return back_to_sign_in(request, "An admin has switched this account off.")


class CampusAdapter(DefaultSocialAccountAdapter):
    def get_provider(self, *args: Any, **more: Any) -> Any:
        provider = super().get_provider(*args, **more)
        provider.oauth2_adapter_class = CampusProvider
        return provider

    def get_requests_session(self) -> Session:
        session = super().get_requests_session()
        session.mount("https://", SystemTrust())
        return session

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        connecting = sociallogin.state.get("process") == "connect"
        if not connecting and not sociallogin.is_existing:
            try:
                campus.attach_account(sociallogin)
            except ValidationError as refusal:
                raise ImmediateHttpResponse(back_to_sign_in(request, refusal.messages[0])) from None
        email, verified = campus.claimed_address(sociallogin)
        holder = sociallogin.user if sociallogin.is_existing else request.user
        if verified and holder.pk:
            User.objects.filter(pk=holder.pk, email=email).update(email_confirmed=True)

    def on_authentication_error(self, request: HttpRequest, *args: Any, **details: Any) -> NoReturn:
        if error := details.get("exception"):
            reason = campus_failures.report_error(error)
        else:
            expected = "state" in details.get("extra_context", {})
            reason = campus_failures.report_return(request, expected=expected)
        raise ImmediateHttpResponse(back_to_sign_in(request, reason))

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("account_settings")
