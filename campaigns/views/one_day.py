"""Planning a retreat: every session in one day."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.forms.one_day import OneDayForm
from campaigns.retreat import hold_in_one_day
from workshops.access import facilitator


@login_required
def one_day(request: HttpRequest, workshop_id: int) -> HttpResponse:
    """htmx sends the form as it is filled in, and gets the day that it would make."""
    workshop = facilitator(request, workshop_id).workshop
    if request.headers.get("HX-Target") == "day":
        return render(request, "campaigns/_day.html", {"day": OneDayForm(request.GET, workshop)})
    form = OneDayForm(request.POST if request.method == "POST" else None, workshop)
    if form.sessions and form.is_valid():
        given = form.cleaned_data
        hold_in_one_day(workshop, form.slots, given["place"], given["homework"])
        messages.success(request, "The day is planned.")
        return redirect("campaign", workshop_id)
    context = {"workshop": workshop, "form": form, "day": form if form.is_bound else form.untouched()}
    return render(request, "campaigns/one_day.html", context, status=422 if form.errors else 200)
