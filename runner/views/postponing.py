"""Moving the rest of a day's sessions."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from crystals.views.answers import next_path
from runner.postponing import move_rest_of_day
from runner.views.sessions import own_session
from workshops.refusals import Refused


class HourForm(forms.Form):
    hour = forms.TimeField()


@login_required
@require_POST
def session_postpone(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session, form = own_session(request, workshop_id, session_id), HourForm(request.POST)
    try:
        if not form.is_valid():
            raise Refused(f"Give the time at which “{session}” should start, such as 10:30.")
        hour = form.cleaned_data["hour"]
        ends = timezone.localtime(move_rest_of_day(session, hour).ends_at)
        messages.success(
            request, f"“{session}” now starts at {hour:%H:%M}, and the last session ends at {ends:%H:%M}."
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(next_path(request, reverse(settings.SESSIONS_URL, args=[workshop_id])))
