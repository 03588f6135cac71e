"""The review queue, and one person's work on one activity."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from crystals import progress, review, submissions, syllabus
from crystals.activities import Activity
from crystals.forms.facilitation import ApproveManyForm, PaperForm, ReviewForm
from crystals.models import Status, Submission
from crystals.review import Verdict
from crystals.views import fetch
from crystals.views.answers import ask_again_for_files, attempt, go_to, next_path, retarget
from workshops import access
from workshops.models import Membership
from workshops.refusals import Refused

LISTED = 8
MOST_AT_ONCE = 100
_DONE = {Verdict.APPROVE: "Approved", Verdict.RETURN: "Returned", Verdict.REVOKE: "Revoked"}


@never_cache
@login_required
@require_safe
def review_queue(request: HttpRequest, workshop_id: int) -> HttpResponse:
    reviewer = access.facilitator(request, workshop_id)
    first = progress.to_review(reviewer.workshop).first()
    if first is None:
        return render(request, "crystals/review_done.html")
    return redirect("submission_review", workshop_id, first.pk)


@never_cache
@login_required
def submission_review(request: HttpRequest, workshop_id: int, submission_id: int) -> HttpResponse:
    """One piece of work with the queue beside it. A decision moves on to the next in the queue."""
    reviewer = access.facilitator(request, workshop_id)
    work = fetch.readable(reviewer, submission_id)
    queue = progress.to_review(reviewer.workshop).select_related("membership", "topic")
    is_later = Q(updated_at__gt=work.updated_at) | Q(updated_at=work.updated_at, pk__gt=work.pk)
    later = list(queue.filter(is_later)[:LISTED])
    # Feedback on approved work can be reworded. A criticism must not become the words of an approval.
    feedback = work.feedback if work.status == Status.DONE else ""
    form = ReviewForm(
        request.POST if request.method == "POST" else None,
        initial={"feedback": feedback, "seen": review.stamp(work)},
    )
    with attempt(form) as outcome:
        if form.is_valid():
            verdict = Verdict(form.cleaned_data["verdict"])
            review.decide(work, verdict, form.cleaned_data["feedback"], reviewer, form.cleaned_data["seen"])
            messages.success(request, f"{_DONE[verdict]}: {work.membership.name}, {work.kind.label.lower()}.")
            if form.cleaned_data["keep"] and form.cleaned_data["feedback"]:
                _keep_comment(request, workshop_id, form.cleaned_data["feedback"])
            return go_to(request, _after_review(request, reviewer, work, later))
    if outcome.was_stale:
        work = fetch.readable(reviewer, submission_id)
        retarget(form, "seen", review.stamp(work))
    context = {
        "work": work,
        "current": work if outcome.was_stale else None,
        "form": form,
        "prompt": work.kind.prompt_in(work.topic),
        "later": later,
        "earlier": queue.exclude(is_later).exclude(pk=work.pk).last(),
        "waiting": queue.count(),
        "saved_comments": syllabus.syllabus_of(workshop_id).saved_comments,
    }
    return render(request, "crystals/review.html", context, status=outcome.status)


def _keep_comment(request: HttpRequest, workshop_id: int, text: str) -> None:
    try:
        syllabus.save_comment(workshop_id, text)
    except Refused as refusal:
        messages.warning(request, str(refusal))


def _after_review(
    request: HttpRequest, reviewer: Membership, work: Submission, later: list[Submission]
) -> str:
    if request.GET.get("from") == "person":
        return reverse(
            "member_work", args=[reviewer.workshop_id, work.membership_id, work.topic_id, work.activity]
        )
    if later:
        return reverse("submission_review", args=[reviewer.workshop_id, later[0].pk])
    return reverse("review_queue", args=[reviewer.workshop_id])


@never_cache
@login_required
def review_many(request: HttpRequest, workshop_id: int) -> HttpResponse:
    """The head of the queue on one page. Work with a reply is left to be read by itself."""
    reviewer = access.facilitator(request, workshop_id)
    form = ApproveManyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        ticked = form.ticked
        found = Submission.objects.readable_by(reviewer).filter(pk__in=list(ticked)[:MOST_AT_ONCE])
        seen = {work: ticked[work.pk] for work in found.select_related("membership")}
        changed = review.approve_many(seen, form.cleaned_data["feedback"], reviewer)
        messages.success(request, f"Approved: {len(seen) - len(changed)}.")
        if changed:
            names = ", ".join(dict.fromkeys(work.membership.name for work in changed))
            messages.warning(
                request, f"Work by {names} changed while you were reading, so it was left alone."
            )
        return redirect("review_many", workshop_id)
    queue = progress.to_review(reviewer.workshop)
    pieces = queue.filter(unread_reply_at=None).select_related("membership", "topic", "award", "entered_by")
    ticked = form.ticked if form.is_bound else {}
    context = {
        "form": form,
        "pieces": [(work, review.stamp(work), work.pk in ticked) for work in pieces[:MOST_AT_ONCE]],
        "waiting": queue.count(),
        "saved_comments": syllabus.syllabus_of(workshop_id).saved_comments,
    }
    return render(request, "crystals/review_many.html", context, status=422 if form.is_bound else 200)


@login_required
@require_POST
def reply_dismiss(request: HttpRequest, workshop_id: int, submission_id: int) -> HttpResponse:
    work = fetch.readable(access.facilitator(request, workshop_id), submission_id)
    review.mark_reply_read(work, request.POST.get("seen", ""))
    return redirect("review_queue", workshop_id)


@login_required
@require_POST
def saved_comment_forget(request: HttpRequest, workshop_id: int) -> HttpResponse:
    access.facilitator(request, workshop_id)
    syllabus.forget_comment(workshop_id, request.POST.get("comment", "").replace("\r\n", "\n"))
    return redirect(next_path(request, reverse("review_queue", args=[workshop_id])))


@never_cache
@login_required
def member_work(
    request: HttpRequest, workshop_id: int, membership_id: int, topic_id: int, activity: str
) -> HttpResponse:
    reviewer = access.facilitator(request, workshop_id)
    member = fetch.participant_of(reviewer, membership_id)
    topic = fetch.topic_of(reviewer, topic_id)
    kind = fetch.assignment_named(topic, activity)
    form = PaperForm(*((request.POST, request.FILES) if request.method == "POST" else ()), activity=kind)
    with attempt(form) as outcome:
        if form.is_valid():
            words = {name: form.cleaned_data.get(name, "") for name in ("text", "url")}
            # A link was found to be shared. Whether their writing is shared is for the writer to say.
            words["shared"] = kind == Activity.LINK and bool(words["url"])
            upload, key = form.cleaned_data.get("attachment"), form.cleaned_data.get("form_key")
            if submissions.hand_in(member, topic, kind, words, upload, reviewer, key).is_from_paper:
                messages.success(request, f"Entered for {member.name}.")
            else:
                messages.info(request, f"{member.name} had already handed this in through the site.")
            return go_to(request, request.path)
    ask_again_for_files(request, form)
    handed_in = member.submissions.filter(topic=topic, activity=kind)
    context = {
        "member": member,
        "topic": topic,
        "activity": kind,
        "tasks": progress.topic_progress(member, [topic])[0].tasks,
        "is_done": handed_in.exists(),
        "evaluation": handed_in.filter(activity=Activity.EVALUATION).first(),
        "pieces": handed_in.written().select_related(
            "membership", "topic", "award", "reviewed_by", "entered_by"
        ),
        "form": form,
    }
    return render(request, "crystals/member_work.html", context, status=outcome.status)
