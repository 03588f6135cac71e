"""Ways in that start from a secret link. Opening one spends nothing, because mail scanners open links."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import first_admin, limits, mail, outbox
from accounts.forms import FirstAdminForm, ForgottenPasswordForm, SignInLinkForm
from accounts.links import site_url
from accounts.models import User
from accounts.passwords import SWITCHED_OFF
from accounts.sign_in_links import links_with, sign_in_path, use_link


def dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"advice": advice}, status=404)


@never_cache
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.is_setup_token(token):
        return dead_link(request, "If the site has no admin yet, start it again to get a new link.")
    form = FirstAdminForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/first_admin.html", {"form": form})
    if admin := first_admin.create_first_admin(**form.cleaned_data):
        login(request, admin)
    return redirect(settings.LOGIN_REDIRECT_URL)


@never_cache
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links_with(token).select_related("user").first()
    if link is None or link.user is None:
        return dead_link(
            request, "A sign-in link works once. Sign in with your password, or ask for a new link."
        )
    if not link.user.is_active:
        return dead_link(request, SWITCHED_OFF)
    form = SignInLinkForm(request.POST if request.method == "POST" else None, optional=not link.mailed)
    if not form.is_valid():
        return render(request, "accounts/sign_in_link.html", {"form": form, "owner": link.user})
    if user := use_link(link, form.cleaned_data["password"]):
        login(request, user)
    return redirect(settings.LOGIN_REDIRECT_URL)


def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenPasswordForm(request.POST if request.method == "POST" else None)
    if mail.is_set_up() and form.is_valid():
        email = form.cleaned_data["email"]
        try:
            _mail_link(request, email)
        except (limits.TooManyTries, mail.MailError) as failure:
            form.add_error(None, f"Nothing was sent. {failure}")
        else:
            messages.success(
                request, f"If {email} has an account, a link is on its way. It works for two hours."
            )
            return redirect("account_login")
    return render(request, "accounts/forgotten_password.html", {"form": form, "by_mail": mail.is_set_up()})


def _mail_link(request: HttpRequest, email: str) -> None:
    limits.MAIL_BY_NETWORK.spend(limits.address_of(request))
    limits.MAIL_BY_RECIPIENT.spend(email)
    with mail.mail_server() as server:
        user = User.objects.filter(email=email).first()
        if user and not user.is_active:
            outbox.send_ahead(server, user, "accounts/mail/switched_off.txt", {})
        elif user:
            url = site_url(request, sign_in_path(user, mailed=True))
            outbox.send_ahead(server, user, "accounts/mail/new_password.txt", {"url": url})
