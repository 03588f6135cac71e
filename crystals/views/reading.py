"""Work that has been handed in: one piece with its comments, the blog and the links."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_POST, require_safe

from crystals import attachments, drafts, submissions
from crystals.activities import Activity
from crystals.comments import add_comment, delete_comment, set_comment_hidden
from crystals.forms.work import CommentForm, ReplyForm
from crystals.models import Comment, Submission
from crystals.replies import add_reply
from crystals.views import fetch
from crystals.views.answers import attempt, go_to, next_path
from workshops import access
from workshops.fingerprints import fingerprint
from workshops.models import Membership
from workshops.refusals import Refused

PAGE_SIZE = 20


@login_required
def submission(request: HttpRequest, workshop_id: int, submission_id: int) -> HttpResponse:
    reader = access.member(request, workshop_id)
    own = reader.submissions.filter(pk=submission_id).first()
    if own and own.is_withheld and request.method != "POST":
        return redirect(own.form_url)
    work = fetch.readable(reader, submission_id)
    form = CommentForm(request.POST if request.method == "POST" else None)
    with attempt(form) as outcome:
        if form.is_valid():
            comment = add_comment(work, reader, form.cleaned_data["text"], form.cleaned_data["form_key"])
            return go_to(request, f"{work.get_absolute_url()}#comment-{comment.pk}")
    is_mine = work.membership == reader
    if is_mine:
        submissions.mark_read(work)
    draft = drafts.find(reader, work.topic, work.kind, work)
    comments = work.comments.select_related("membership")
    context = {
        "work": work,
        "is_mine": is_mine,
        "draft": None if draft is None or drafts.is_same(draft, work) else draft,
        "comments": comments
        if reader.is_facilitator
        else comments.filter(Q(hidden=False) | Q(membership=reader)),
        "form": form,
    }
    return render(request, "crystals/submission.html", context, status=outcome.status)


@login_required
def submission_reply(request: HttpRequest, workshop_id: int, submission_id: int) -> HttpResponse:
    work = fetch.own(access.member(request, workshop_id), submission_id)
    if request.method != "POST" and not work.takes_replies:
        return redirect(work)
    form = ReplyForm(request.POST if request.method == "POST" else None)
    with attempt(form) as outcome:
        if form.is_valid():
            add_reply(work, form.cleaned_data["text"])
            messages.success(request, "Your reply is sent. A facilitator will read it.")
            return go_to(request, work.get_absolute_url())
    return render(request, "crystals/reply.html", {"work": work, "form": form}, status=outcome.status)


@login_required
@require_safe
def submission_file(request: HttpRequest, workshop_id: int, submission_id: int) -> FileResponse:
    return attachments.response(fetch.readable(access.member(request, workshop_id), submission_id))


@login_required
@require_safe
def submission_picture(request: HttpRequest, workshop_id: int, submission_id: int) -> HttpResponseBase:
    """A browser keeps it, and asks each time whether it may still show it."""
    work = fetch.readable(access.member(request, workshop_id), submission_id)
    tag = f'"{fingerprint(work.attachment.name)}"'
    response = get_conditional_response(request, etag=tag) or attachments.picture_response(work)
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response


@login_required
@require_POST
def submission_delete(request: HttpRequest, workshop_id: int, submission_id: int) -> HttpResponse:
    work = fetch.own(access.member(request, workshop_id), submission_id)
    try:
        submissions.withdraw(work)
        messages.success(request, "Deleted.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("topic", workshop_id, work.topic_id)


@login_required
@require_POST
def submission_hide(request: HttpRequest, workshop_id: int, submission_id: int) -> HttpResponse:
    work = fetch.readable(access.facilitator(request, workshop_id, even_if_archived=True), submission_id)
    hidden = "show" not in request.POST
    submissions.set_hidden(work, hidden)
    messages.success(request, "Hidden from the other participants." if hidden else "No longer hidden.")
    return redirect(next_path(request, work.get_absolute_url()))


@login_required
@require_POST
def comment_hide(request: HttpRequest, workshop_id: int, comment_id: int) -> HttpResponse:
    comment = _comment(access.facilitator(request, workshop_id, even_if_archived=True), comment_id)
    set_comment_hidden(comment, "show" not in request.POST)
    return redirect(f"{comment.submission.get_absolute_url()}#comment-{comment.pk}")


@login_required
@require_POST
def comment_delete(request: HttpRequest, workshop_id: int, comment_id: int) -> HttpResponse:
    reader = access.member(request, workshop_id)
    comment = _comment(reader, comment_id)
    if comment.membership != reader:
        raise PermissionDenied("Only its writer can delete a comment.")
    delete_comment(comment)
    messages.success(request, "Your comment is deleted.")
    return redirect(comment.submission)


@login_required
@require_safe
def workshop_blog(request: HttpRequest, workshop_id: int) -> HttpResponse:
    reader = access.member(request, workshop_id)
    return render(request, "crystals/blog.html", _collection(request, reader, ~Q(activity=Activity.LINK)))


@login_required
@require_safe
def workshop_links(request: HttpRequest, workshop_id: int) -> HttpResponse:
    reader = access.member(request, workshop_id)
    return render(request, "crystals/links.html", _collection(request, reader, Q(activity=Activity.LINK)))


def _comment(reader: Membership, comment_id: int) -> Comment:
    return get_object_or_404(Comment, pk=comment_id, submission__in=Submission.objects.readable_by(reader))


def _collection(request: HttpRequest, reader: Membership, kinds: Q) -> dict[str, Any]:
    """A page of shared work, newest first, of one topic if the address asks for one."""
    topics = list(reader.workshop.topics.open())
    topic = fetch.topic_asked_for(request, topics)
    shared = (
        Submission.objects.readable_by(reader)
        .filter(kinds, shared=True)
        .select_related("membership", "topic")
        .annotate(comment_count=Count("comments", filter=Q(comments__hidden=False)))
        .order_by("-created_at", "-pk")
    )
    page = Paginator(shared.filter(topic=topic) if topic else shared, PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    return {
        "page": page,
        "topics": topics,
        "topic": topic,
        "write_for": topic or (topics[-1] if topics else None),
    }
