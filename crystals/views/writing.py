"""A participant's forms: handing in, editing, drafts and the preview."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from crystals import drafts, evaluations, limits, resending, submissions
from crystals.activities import Activity
from crystals.assignments import AnyActivity, assignment_in
from crystals.forms.work import WORK_FORMS, EvaluationForm, WorkForm
from crystals.models import Status, Submission
from crystals.syllabus import syllabus_of
from crystals.views import fetch
from crystals.views.answers import ask_again_for_files, attempt, go_to, retarget
from workshops import access
from workshops.markdown import render_markdown
from workshops.models import Membership, Topic
from workshops.posted import number_in
from workshops.refusals import Refused


@never_cache
@login_required
def activity(request: HttpRequest, workshop_id: int, topic_id: int, activity: str) -> HttpResponse:
    writer = access.member(request, workshop_id)
    topic = fetch.topic_of(writer, topic_id)
    kind = fetch.assignment_named(topic, activity)
    work = _only_work(writer, topic, kind)
    # A form sent after the topic was closed gets its words back, with the reason.
    if request.method != "POST" and not (topic.is_open or work or writer.is_facilitator):
        return redirect("topic", workshop_id, topic_id)
    if (
        request.method != "POST"
        and kind.is_switched_off
        and not (work or drafts.find(writer, topic, kind, None))
    ):
        messages.info(request, f"“{kind.label}” is switched off in this topic.")
        return redirect("topic", workshop_id, topic_id)
    if kind == Activity.EVALUATION:
        return _evaluate(request, writer, topic, work)
    return _write(request, writer, topic, kind, work or _sent_before(request, writer, topic, kind))


@never_cache
@login_required
def submission_edit(request: HttpRequest, workshop_id: int, submission_id: int) -> HttpResponse:
    writer = access.member(request, workshop_id)
    work = fetch.own(writer, submission_id)
    return _write(request, writer, work.topic, work.kind, work)


@login_required
@require_POST
def draft_save(request: HttpRequest, workshop_id: int, topic_id: int, activity: str) -> HttpResponse:
    writer = access.member(request, workshop_id)
    topic = fetch.topic_of(writer, topic_id)
    kind = fetch.assignment_named(topic, activity)
    work = _only_work(writer, topic, kind) or _sent_before(request, writer, topic, kind)
    if kind.is_repeatable and (work_id := number_in(request.POST.get("work"))):
        work = writer.submissions.filter(topic=topic, activity=kind, pk=work_id).first()
    revision = number_in(request.POST.get("revision"))
    try:
        draft = drafts.save(writer, topic, kind, work, request.POST, revision)
    except Refused as refusal:
        return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=422)
    return JsonResponse({"revision": draft.revision if draft else 0})


@login_required
@require_POST
def markdown_preview(request: HttpRequest, workshop_id: int) -> HttpResponse:
    access.member(request, workshop_id, even_if_archived=True)
    text = request.POST.get("text", "").replace("\r\n", "\n")
    if len(text) > limits.TEXT_LENGTH:
        text = f"This is {len(text):,} characters long, and the limit is {limits.TEXT_LENGTH:,}."
    return HttpResponse(render_markdown(text.strip() or "*Nothing to preview yet.*"))


def _only_work(writer: Membership, topic: Topic, kind: AnyActivity) -> Submission | None:
    """What has been handed in for an activity that is done only once."""
    return None if kind.is_repeatable else writer.submissions.filter(topic=topic, activity=kind).first()


def _sent_before(
    request: HttpRequest, writer: Membership, topic: Topic, kind: AnyActivity
) -> Submission | None:
    """What this very form has handed in already, if the answer never reached its writer."""
    key = resending.form_key(request.POST.get("form_key"))
    return resending.sent_before(writer.submissions.filter(topic=topic, activity=kind), key, request.POST)


def _write(
    request: HttpRequest, writer: Membership, topic: Topic, kind: AnyActivity, work: Submission | None
) -> HttpResponse:
    draft = drafts.find(writer, topic, kind, work)
    if "discard" in request.POST:
        if draft:
            drafts.finish(draft, request.POST)
        return go_to(request, work.get_absolute_url() if work else _topic_url(topic))
    form_class = WORK_FORMS[kind]
    least = 0 if writer.is_facilitator else syllabus_of(topic.workshop_id).least_length
    if request.method == "POST":
        form = form_class(request.POST, request.FILES, work=work, least_length=least)
    else:
        initial = drafts.to_carry_on(draft) if draft else _as_typed(work)
        form = form_class(initial=initial, work=work, least_length=least)
        if work:
            submissions.mark_read(work)
    with attempt(form) as outcome:
        if form.is_valid():
            destination = _store(request, form, writer, topic, kind)
            if draft:
                drafts.finish(draft, request.POST)
            return go_to(request, destination)
    ask_again_for_files(request, form)
    current = None
    if outcome.was_stale:
        current = fetch.own(writer, work.pk) if work else _only_work(writer, topic, kind)
        current = current or _sent_before(request, writer, topic, kind)
        retarget(form, "version", current.version if current else 0)
    earlier = writer.submissions.filter(topic=topic, activity=kind).select_related("topic")
    may_read = topic.is_open or writer.is_facilitator
    context = {
        "topic": topic,
        "activity": kind,
        "form": form,
        "work": work,
        "draft": draft,
        "draft_is_behind": draft and work and drafts.is_behind(draft, work),
        "current": current,
        "draft_key": f"work:{writer.pk}:{topic.pk}:{kind}:{work.pk if work and kind.is_repeatable else ''}",
        "may_read": may_read,
        "prompt": kind.prompt_in(topic) if may_read else "",
        "is_extra": bool(earlier),
        "sent_back": next((each for each in earlier if each.needs_changes), None),
    }
    return render(request, "crystals/activity.html", context, status=outcome.status)


def _as_typed(work: Submission | None) -> dict[str, Any]:
    if work is None:
        return {}
    names = ("version",) if work.is_withheld else (*drafts.WORDS, "shared", "version")
    return {name: getattr(work, name) for name in names}


def _store(request: HttpRequest, form: WorkForm, writer: Membership, topic: Topic, kind: AnyActivity) -> str:
    """Hand in or revise, and say where to go next."""
    upload, version = form.cleaned_data.get("attachment"), form.cleaned_data["version"] or 0
    key = form.cleaned_data["form_key"]
    if form.work is None:
        work = submissions.hand_in(writer, topic, kind, form.words, upload, form_key=key)
    else:
        drop = form.cleaned_data.get("drop_attachment", False)
        work = submissions.revise(form.work, version, form.words, upload, drop, key)
    # Version 0 is a new work's form, so the second half of a double click is celebrated too.
    was_paid = form.work is not None and form.work.award_id is not None and version > 0
    if work.award and not work.award.is_revoked and not was_paid:
        return reverse(settings.AFTER_AWARD_URL, args=[writer.workshop_id, work.award_id])
    if work.status == Status.WAITING:
        messages.success(request, "Handed in. Your crystals come when a facilitator has approved it.")
    elif form.work and form.work.needs_changes:
        messages.success(request, "Handed in again. A facilitator will read it.")
    else:
        messages.success(request, "Saved." if form.work else "Shared with the workshop.")
    return work.get_absolute_url()


def _evaluate(
    request: HttpRequest, writer: Membership, topic: Topic, work: Submission | None
) -> HttpResponse:
    done = work is not None and not work.is_from_paper
    statements = evaluations.statements_of(topic.workshop_id)
    form = EvaluationForm(request.POST if request.method == "POST" else None, statements=statements)
    with attempt(form) as outcome:
        if form.is_valid():
            stored = submissions.hand_in_evaluation(writer, topic, form.cleaned_data)
            if done:
                messages.info(request, "Your evaluation was already in. Only the first one counts.")
            elif work:
                messages.success(request, "Your answers are stored, without your name.")
            if stored.award is None or stored.award.is_revoked or (work and not done):
                return go_to(request, _topic_url(topic))
            return go_to(
                request, reverse(settings.AFTER_AWARD_URL, args=[writer.workshop_id, stored.award_id])
            )
    if work:
        submissions.mark_read(work)
    context = {
        "topic": topic,
        "activity": assignment_in(topic, Activity.EVALUATION),
        "form": form,
        "done": done,
        "evaluation": work,
    }
    return render(request, "crystals/evaluate.html", context, status=outcome.status)


def _topic_url(topic: Topic) -> str:
    return reverse("topic", args=[topic.workshop_id, topic.pk])
