"""Adding someone who has no phone, without leaving the attendance list."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.forms import WalkInHeroForm
from characters.walk_ins import add_walk_in
from crystals.views.answers import attempt
from runner.views.sessions import draw_stage, own_session


@login_required
@require_POST
def session_walk_in(request: HttpRequest, workshop_id: int, session_id: int) -> HttpResponse:
    session, form = own_session(request, workshop_id, session_id), WalkInHeroForm(request.POST)
    with attempt(form) as outcome:
        if form.is_valid():
            hero = add_walk_in(session.workshop, **form.cleaned_data)
            messages.success(request, f"{hero.membership.name} plays {hero.name} the {hero.character_class}.")
            # The fragment puts the cursor back in the field, ready for the next name.
            return redirect(reverse("session_run", args=[workshop_id, session_id], fragment="walk-in-name"))
    return draw_stage(request, session, outcome.status, walk_in=form)
