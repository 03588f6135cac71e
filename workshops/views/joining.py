from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache

from accounts import limits
from accounts.details import confirm_if_own_address
from accounts.forms import AccountForm
from accounts.models import User
from accounts.signing_in import find_or_create_account
from accounts.views.links import dead_link
from workshops import joining
from workshops.doubles import is_same_name
from workshops.forms import CodeForm
from workshops.invitations import invitation_with
from workshops.models import Membership, Workshop
from workshops.passes import held_pass
from workshops.place_requests import ask_for_place, request_of
from workshops.refusals import Refused


def _asker(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def _look_up(request: HttpRequest, form: CodeForm) -> Workshop | HttpResponse:
    """The workshop with the form's code, or the form again with the reason."""
    status = 404 if form.is_bound and request.method == "GET" else 200
    if form.is_valid():
        try:
            with limits.CODES.guess(limits.address_of(request)) as guess:
                if workshop := joining.workshop_with_code(form.cleaned_data["code"]):
                    guess.right = True
                    return workshop
            form.add_error("code", "No workshop has this code. Check it with your facilitator.")
        except limits.TooManyTries as refusal:
            form.add_error("code", str(refusal))
            status = 429
    return render(request, "workshops/join.html", {"form": form}, status=status)


def join(request: HttpRequest) -> HttpResponse:
    found = _look_up(request, CodeForm(request.POST if request.method == "POST" else None))
    return redirect(found.join_path) if isinstance(found, Workshop) else found


@never_cache
def join_workshop(request: HttpRequest, code: str) -> HttpResponse:
    workshop = _look_up(request, CodeForm({"code": code}))
    if not isinstance(workshop, Workshop):
        return workshop
    own = joining.place_of(workshop, _asker(request))
    if own and not own.removed_at:
        return onward(own)
    if (held := held_pass(request)) and held.membership.workshop == workshop:
        return onward(held.membership)
    if request_of(_asker(request), workshop.pk):
        return redirect("place_waiting", workshop.pk)

    def take_place(user: User) -> Membership | None:
        return None if ask_for_place(workshop, user) else joining.join(workshop, user)

    try:
        joining.check_may_join(workshop, _asker(request))
        return _enter(request, {"workshop": workshop}, take_place)
    except Refused as refusal:
        return render(request, "workshops/enter.html", {"workshop": workshop, "refusal": refusal})


@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    invited = invitation_with(token)
    if invited is None:
        return dead_link(
            request, "If you have joined already, sign in. If not, ask your facilitator for a new one."
        )
    place, asker = invited.membership, _asker(request)
    if asker and place.user_id == asker.pk:
        return onward(place)
    if asker and request.POST.get("email", asker.email).strip().lower() != asker.email:
        # The form was drawn before someone else signed in to this browser.
        return redirect(request.path)
    context = {
        "workshop": place.workshop,
        "place": place,
        "invitation": invited,
        "token": token,
        "own": joining.place_of(place.workshop, asker),
        "seems_theirs": asker and (asker.email == invited.email or is_same_name(asker.name, place.name)),
    }
    try:
        joining.check_may_claim(place, asker)
        initial = {"name": place.name, "email": invited.email}
        proven = invited.email if token == invited.mail_token else ""
        return _enter(request, context, partial(joining.take_invited_place, place), initial, proven)
    except Refused as refusal:
        return render(request, "workshops/enter.html", {**context, "refusal": refusal})


def _enter(
    request: HttpRequest,
    context: dict[str, Any],
    take_place: Callable[[User], Membership | None],
    initial: dict[str, str] | None = None,
    proven_address: str = "",
) -> HttpResponse:
    """The one form. `take_place` gives None when the person, now signed in, has more to see first."""
    form = AccountForm(request.POST if request.method == "POST" else None, initial=initial)
    user = _asker(request)
    if user is None and form.is_valid():
        try:
            user = find_or_create_account(request, **form.cleaned_data)
            login(request, user)
        except ValidationError as error:
            form.add_error(None, error)
    if user is None or request.method != "POST":
        return render(request, "workshops/enter.html", {**context, "form": form})
    place = take_place(user)
    if place is None:
        return redirect(request.path)
    confirm_if_own_address(user, proven_address)
    messages.success(request, f"Welcome to {place.workshop.name}, {place.name}.")
    return onward(place)


def onward(place: Membership) -> HttpResponse:
    is_new = not (place.is_facilitator or import_string(settings.HAS_SETTLED_IN)(place))
    return redirect(settings.NEW_PARTICIPANT_URL if is_new else settings.WORKSHOP_HOME_URL, place.workshop_id)
