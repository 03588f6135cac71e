"""What an address names, if the asker may have it."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from crystals.activities import Activity
from crystals.assignments import AnyActivity, all_in, assignment_in
from crystals.models import Submission
from workshops.models import Membership, Topic


def topic_of(viewer: Membership, topic_id: int) -> Topic:
    return get_object_or_404(Topic, pk=topic_id, workshop=viewer.workshop_id)


def topic_asked_for(request: HttpRequest, topics: list[Topic]) -> Topic | None:
    return next((topic for topic in topics if str(topic.pk) == request.GET.get("topic")), None)


def participant_of(viewer: Membership, membership_id: int) -> Membership:
    return get_object_or_404(viewer.workshop.memberships.participants(), pk=membership_id)


def activity_named(name: str) -> Activity:
    if name not in Activity.values:
        raise Http404
    return Activity(name)


def readable(viewer: Membership, submission_id: int) -> Submission:
    work = Submission.objects.readable_by(viewer)
    related = work.select_related("membership", "topic", "award", "reviewed_by", "entered_by")
    return get_object_or_404(related, pk=submission_id)


def own(viewer: Membership, submission_id: int) -> Submission:
    return get_object_or_404(viewer.submissions.written().select_related("topic"), pk=submission_id)


def assignment_named(topic: Topic, name: str) -> AnyActivity:
    """One of the topic's added activities, or one of the original six, whether or not it is on."""
    added = next((each for each in all_in(topic) if each.is_added and each == name), None)
    return added or assignment_in(topic, activity_named(name))
