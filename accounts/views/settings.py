from allauth.socialaccount.models import SocialAccount
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import details, limits, mail, outbox, ownership
from accounts.forms import ADDRESS_TAKEN, AddressForm, NameForm, PasswordForm
from accounts.links import site_url
from accounts.signing_in import signed_in_user
from accounts.views.links import dead_link


@login_required
def account_settings(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": user.name})
    if form.is_valid():
        details.change_name(user, form.cleaned_data["name"])
        messages.success(request, "Your name is saved.")
        return redirect("account_settings")
    context = {
        "form": form,
        "can_confirm": mail.is_set_up() and not user.email_confirmed,
        "connected": SocialAccount.objects.filter(user=user).exists(),
    }
    return render(request, "accounts/settings.html", context)


@login_required
def change_address(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = AddressForm(
        request, request.POST if request.method == "POST" else None, initial={"email": user.email}
    )
    if form.is_valid():
        try:
            details.change_address(user, form.cleaned_data["email"])
        except IntegrityError:
            form.add_error("email", ADDRESS_TAKEN)
        else:
            messages.success(request, f"You now sign in as {user.email}.")
            return redirect("account_settings")
    return render(request, "accounts/change.html", {"form": form, "title": "Change your address"})


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = PasswordForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        details.change_password(user, form.cleaned_data["new_password"])
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is saved, and your other devices are signed out.")
        return redirect("account_settings")
    return render(request, "accounts/change.html", {"form": form, "title": "Choose a new password"})


@login_required
@require_POST
def send_confirmation(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not mail.is_set_up():
        raise Http404
    context = {
        "url": site_url(request, ownership.confirmation_path(user)),
        "days": ownership.CONFIRMATION_DAYS,
    }
    try:
        limits.MAIL_BY_NETWORK.spend(limits.address_of(request))
        limits.MAIL_BY_RECIPIENT.spend(user.email)
        with mail.mail_server() as server:
            outbox.send_ahead(server, user, "accounts/mail/confirm_address.txt", context)
    except (limits.TooManyTries, mail.MailError) as failure:
        messages.error(request, f"Nothing was sent. {failure}")
    else:
        messages.success(request, f"A link is on its way to {user.email}.")
    return redirect("account_settings")


@login_required
def confirm_address(request: HttpRequest, token: str) -> HttpResponse:
    if not ownership.confirm_address(signed_in_user(request), token):
        return dead_link(
            request, "It is too old, or is for another account. Ask for another on the Account page."
        )
    messages.success(request, "Your address is confirmed.")
    return redirect("account_settings")
