"""Announcements, and a person's choice of reminders."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import mail
from accounts.models import User
from accounts.signing_in import signed_in_user
from accounts.views.links import dead_link
from characters.grid import grid_of
from crystals.forms.fields import WordsField
from goblin_site.reminders import choices
from goblin_site.reminders.news import Kind
from goblin_site.reminders.sending import address_of
from workshops import announcements
from workshops.access import facilitator

TEXT_LENGTH = 4000
SHOWN = 20


class AnnouncementForm(forms.Form):
    text = WordsField(label="Your message", missing="Write your message first.", limit=TEXT_LENGTH, rows=6)


@login_required
def announce(request: HttpRequest, workshop_id: int) -> HttpResponse:
    """With `?to=behind`, it goes to those who are falling behind and are left ticked."""
    me = facilitator(request, workshop_id)
    people = list(me.workshop.memberships.participants().select_related("user", "invitation"))
    is_for_some = request.GET.get("to") == "behind"
    behind = {row.membership.pk for row in grid_of(me.workshop).behind} if is_for_some else set()
    form = AnnouncementForm(request.POST if request.method == "POST" else None)
    sent = set(request.POST.getlist("to"))
    ticked = [each for each in people if (str(each.pk) in sent if form.is_bound else each.pk in behind)]
    if form.is_bound and is_for_some and not ticked:
        form.add_error(None, "Tick at least one person.")
    if form.is_valid():
        announcements.announce(me, form.cleaned_data["text"], ticked if is_for_some else None)
        messages.success(request, "Your message is posted.")
        return redirect("announce", workshop_id)
    readers = [each for each in people if not is_for_some or each.pk in behind or str(each.pk) in sent]
    context = {
        "workshop": me.workshop,
        "form": form,
        "is_for_some": is_for_some,
        "readers": readers,
        "ticked": {each.pk for each in ticked},
        "by_mail": mail.can_remind(),
        "unreached": sum(not address_of(each) for each in readers),
        "earlier": me.workshop.announcements.select_related("author")[:SHOWN],
    }
    return render(request, "site/announce.html", context, status=422 if form.errors else 200)


@login_required
@require_POST
def announcement_delete(request: HttpRequest, workshop_id: int, announcement_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    announcements.take_down(get_object_or_404(workshop.announcements, pk=announcement_id))
    messages.success(
        request, "The message is taken down. Any copy that was already mailed stays with its reader."
    )
    return redirect("announce", workshop_id)


@login_required
def mail_choices(request: HttpRequest) -> HttpResponse:
    return _choices_page(request, signed_in_user(request))


# The token is the authority. A mail program posts here with no form and no cookie (RFC 8058).
@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if (user := choices.holder_of(token)) is None:
        return dead_link(request, "Sign in, and choose your reminders on the Account page.")
    return _choices_page(request, user)


def _choices_page(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        wanted = set() if "List-Unsubscribe" in request.POST else set(request.POST.getlist("wanted"))
        choices.choose(user, wanted)
        messages.success(request, "Your choices are saved." if wanted else "You will get no more reminders.")
    kinds = [(kind, kind not in user.muted_mail) for kind in Kind]
    return render(request, "site/mail_choices.html", {"kinds": kinds})
