from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from crystals import evaluations, progress
from crystals.assignments import offered_in
from crystals.views import fetch
from workshops import access


@login_required
@require_safe
def topic_list(request: HttpRequest, workshop_id: int) -> HttpResponse:
    viewer = access.member(request, workshop_id)
    topics = progress.topic_progress(viewer, viewer.workshop.topics.all())
    to_do = [each.to_do[0] for each in topics if each.topic.is_open and each.to_do]
    context = {"topics": topics, "next_task": to_do[-1] if to_do else None}
    return render(request, "crystals/topic_list.html", context)


@login_required
@require_safe
def topic(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    viewer = access.member(request, workshop_id)
    topic = fetch.topic_of(viewer, topic_id)
    [mine] = progress.topic_progress(viewer, [topic])
    work = list(viewer.submissions.written().filter(topic=topic).select_related("topic"))
    done = progress.done_counts(topic) if viewer.is_facilitator else {}
    context = {
        "topic": topic,
        "progress": mine,
        "rows": [
            (task, [each for each in work if each.activity == task.activity], done.get(task.activity, 0))
            for task in mine.tasks
        ],
        "offered": offered_in(topic),
        "may_read": topic.is_open or viewer.is_facilitator,
        "work": work,
    }
    return render(request, "crystals/topic.html", context)


@login_required
@require_safe
def evaluation_results(request: HttpRequest, workshop_id: int) -> HttpResponse:
    viewer = access.facilitator(request, workshop_id)
    topics = list(viewer.workshop.topics.all())
    evaluated = viewer.workshop.topics.filter(evaluation_tallies__isnull=False).last()
    topic = fetch.topic_asked_for(request, topics) or evaluated or next(iter(topics), None)
    context = {"topics": topics, "topic": topic, "results": evaluations.results(topic) if topic else None}
    return render(request, "crystals/evaluations.html", context)
