"""A facilitator's changes to a topic."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import editing
from campaigns.forms.repeats import newest_seen
from campaigns.forms.scene import SceneForm
from campaigns.forms.topic import TopicForm
from campaigns.scenes import set_scene
from crystals.views.answers import attempt, go_to
from workshops.access import facilitator
from workshops.models import Topic
from workshops.refusals import Refused
from workshops.topics import set_topic_open


def own_topic(request: HttpRequest, workshop_id: int, topic_id: int) -> Topic:
    return get_object_or_404(facilitator(request, workshop_id).workshop.topics, pk=topic_id)


def back_to_campaign(request: HttpRequest, topic: Topic) -> HttpResponse:
    return go_to(request, f"{reverse('campaign', args=[topic.workshop_id])}#topic-{topic.pk}")


@login_required
def topic_add(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    form = TopicForm(request.POST if request.method == "POST" else None, None)
    newest = newest_seen(request.POST, workshop.topics.all())
    with attempt(form) as outcome:
        if form.is_valid():
            topic = editing.extend(workshop, form.texts, newest)
            messages.success(request, f"“{topic}” is added. It is closed until you open it.")
            return back_to_campaign(request, topic)
    context = {"workshop": workshop, "form": form, "newest_seen": newest}
    return render(request, "campaigns/topic_edit.html", context, status=outcome.status)


@login_required
def topic_edit(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    topic = own_topic(request, workshop_id, topic_id)
    form = TopicForm(request.POST if request.method == "POST" else None, topic)
    with attempt(form) as outcome:
        if form.is_valid():
            editing.rewrite(topic, form.changes)
            messages.success(request, f"“{form.cleaned_data['title']}” is saved.")
            return back_to_campaign(request, topic)
    context = {"workshop": topic.workshop, "topic": topic, "form": form}
    return render(request, "campaigns/topic_edit.html", context, status=outcome.status)


@login_required
def topic_scene(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    topic = own_topic(request, workshop_id, topic_id)
    form = SceneForm(topic, request.POST, request.FILES) if request.method == "POST" else SceneForm(topic)
    if form.is_valid():
        set_scene(topic, **form.scene)
        messages.success(request, f"The scene for “{topic}” is saved.")
        return back_to_campaign(request, topic)
    context = {"workshop": topic.workshop, "topic": topic, "form": form}
    return render(request, "campaigns/topic_scene.html", context, status=422 if form.is_bound else 200)


@login_required
@require_POST
def topic_move(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    topic = own_topic(request, workshop_id, topic_id)
    try:
        number = int(request.POST.get("number", ""))
    except ValueError:
        messages.error(request, "Say which number the session should have.")
    else:
        editing.move_topic(topic, number)
    return back_to_campaign(request, topic)


@login_required
@require_POST
def topic_set_open(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    topic = own_topic(request, workshop_id, topic_id)
    set_topic_open(topic, request.POST.get("open") == "yes")
    return back_to_campaign(request, topic)


@login_required
@require_POST
def topic_delete(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    topic = own_topic(request, workshop_id, topic_id)
    try:
        editing.delete_topic(topic)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"“{topic}” is deleted.")
    return redirect("campaign", workshop_id)
