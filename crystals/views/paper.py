"""Moving or removing paper work that was entered for the wrong person."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from crystals import paper
from crystals.forms.facilitation import MoveForm
from crystals.views import fetch
from crystals.views.answers import attempt
from workshops import access


@never_cache
@login_required
def paper_correct(
    request: HttpRequest, workshop_id: int, membership_id: int, submission_id: int
) -> HttpResponse:
    facilitator = access.facilitator(request, workshop_id)
    holder = fetch.participant_of(facilitator, membership_id)
    work = (
        holder.submissions.exclude(entered_by=None).select_related("topic").filter(pk=submission_id).first()
    )
    if work is None:
        messages.info(request, f"That paper work is no longer under {holder.name}.")
        return redirect(settings.MEMBER_LEDGER_URL, workshop_id, holder.pk)
    form = MoveForm(request.POST if request.method == "POST" else None, holder=holder)
    if "remove" in request.POST:
        form.fields["owner"].required = False
    with attempt(form) as outcome:
        if form.is_valid() and "remove" in request.POST:
            paper.remove(work, facilitator)
            messages.success(request, f"Removed from {holder.name}, with any crystals that it paid.")
            return redirect("member_work", workshop_id, holder.pk, work.topic_id, work.activity)
        if form.is_valid():
            owner = form.cleaned_data["owner"]
            paper.move(work, owner, facilitator)
            messages.success(request, f"Moved from {holder.name} to {owner.name}.")
            return redirect("member_work", workshop_id, owner.pk, work.topic_id, work.activity)
    context = {"holder": holder, "work": work, "form": form}
    return render(request, "crystals/paper_correct.html", context, status=outcome.status)
