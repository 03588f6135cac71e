"""Ticking off a pile of paper work, and moving or removing what was entered for the wrong person."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache

from crystals import paper
from crystals.assignments import offered_in
from crystals.forms.facilitation import MoveForm
from crystals.views import fetch
from crystals.views.answers import attempt, next_path
from workshops import access
from workshops.refusals import Refused

PEOPLE_A_PAGE = 100


@never_cache
@login_required
def paper_pile(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    facilitator = access.facilitator(request, workshop_id)
    topic, people = fetch.topic_of(facilitator, topic_id), facilitator.workshop.memberships.participants()
    activities, ticked, problem = offered_in(topic), set(request.POST.getlist("piece")), ""
    if request.method == "POST":
        pile = [(each, kind) for each in people for kind in activities if f"{each.pk}:{kind}" in ticked]
        try:
            if not pile:
                raise Refused("Tick at least one piece of work.")
            entered = paper.enter_pile(topic, pile, facilitator)
            messages.success(request, f"Entered and paid {entered} piece{pluralize(entered)} of work.")
            return redirect(next_path(request, otherwise=request.get_full_path()))
        except Refused as refusal:
            problem = str(refusal)
    page = Paginator(people.order_by(Lower("name"), "id"), PEOPLE_A_PAGE).get_page(request.GET.get("page"))
    handed_in = set(topic.submissions.values_list("membership", "activity"))
    rows = [
        (each, [(kind, (each.pk, kind) in handed_in, f"{each.pk}:{kind}" in ticked) for kind in activities])
        for each in page
    ]
    context = {"topic": topic, "activities": activities, "page": page, "rows": rows, "problem": problem}
    return render(request, "crystals/paper_pile.html", context, status=422 if problem else 200)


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
