"""The activities as one topic sets them: switched off, renamed, revalued or added."""

from collections.abc import Collection, Iterable

import msgspec
from django.db import transaction

from crystals.activities import ADDED, ADDED_LABEL, REPEATABLE, Activity
from crystals.activity_changes import ActivityChange
from crystals.amounts import Amounts
from workshops.models import Topic
from workshops.refusals import Refused, Stale

ADDED_REWARD = Amounts(magic=1)


class Assignment(str):
    """An activity that a topic has changed or added. It equals its key, and works as an `Activity` does."""

    def __init__(self, key: str) -> None:
        original = Activity(key) if key not in ADDED else None
        self.value = str(key)
        self.is_added = original is None
        self.is_repeatable = key in REPEATABLE
        self.label: str = original.label if original else ADDED_LABEL
        self.task = original.task if original else ADDED_LABEL
        self.icon = original.icon if original else "pencil-line"
        self.reward = original.reward if original else ADDED_REWARD
        self.is_renamed = False
        self.prompt = ""
        # Whether people are asked to do it, and whether it refuses new work.
        self.is_offered, self.is_switched_off = not self.is_added, self.is_added

    def prompt_in(self, topic: Topic) -> str:
        return self.prompt if self.is_added else Activity(self.value).prompt_in(topic)


AnyActivity = Activity | Assignment


def changes_in(topic: Topic) -> tuple[ActivityChange, ...]:
    return msgspec.convert(topic.activity_changes, tuple[ActivityChange, ...])


def is_usually_offered(topic: Topic, key: str) -> bool:
    """Nobody is asked to watch a video that is not there. Its address still takes a reflection."""
    return key != Activity.VIDEO or bool(topic.videos.strip())


def assignment_in(topic: Topic, key: str) -> AnyActivity:
    change = next((each for each in changes_in(topic) if each.activity == key), None)
    if change is None and key not in ADDED and is_usually_offered(topic, key):
        return Activity(key)
    assignment = Assignment(key)
    assignment.is_offered &= is_usually_offered(topic, key)
    if change:
        assignment.is_switched_off = change.on is False
        assignment.is_offered = is_usually_offered(topic, key) if change.on is None else change.on
        assignment.prompt = change.prompt
        if change.name.strip():
            assignment.label = assignment.task = change.name.strip()
            assignment.is_renamed = True
        if change.reward:
            assignment.reward = change.reward.amounts
    return assignment


def all_in(topic: Topic) -> list[AnyActivity]:
    """The original six and then the added ones, whether or not they are on."""
    changed = {change.activity for change in changes_in(topic)}
    return [assignment_in(topic, key) for key in (*Activity.values, *(k for k in ADDED if k in changed))]


def offered_in(topic: Topic, also: Collection[str] = ()) -> list[AnyActivity]:
    """What people are asked to do. `also` keeps the keys that already have work in the list."""
    return [each for each in all_in(topic) if each.is_offered or each in also]


def usual_in(topics: Iterable[Topic]) -> list[AnyActivity]:
    """What every one of these topics asks for, under one name and for one reward."""
    lists = [offered_in(topic) for topic in topics] or [[*Activity]]
    terms = [{(each, each.label, each.reward) for each in offered} for offered in lists]
    return [each for each in lists[0] if all((each, each.label, each.reward) in other for other in terms)]


@transaction.atomic
def set_activities(topic: Topic, changes: Iterable[ActivityChange]) -> None:
    """Awards keep their own amounts, so this changes no crystal that has been won."""
    # The topic's lock holds back work that is being handed in at this moment.
    stored = Topic.objects.select_for_update().filter(pk=topic.pk).first()
    new = [msgspec.to_builtins(change) for change in changes]
    if stored is None or stored.activity_changes not in (topic.activity_changes, new):
        raise Stale("Someone else changed this topic just now. Save again to keep yours.")
    kept = {change["activity"] for change in new}
    for gone in (each for each in all_in(stored) if each.is_added and each not in kept):
        if stored.submissions.filter(activity=gone).exists() or stored.drafts.filter(activity=gone).exists():
            raise Refused(f"People have written for “{gone.label}”, so it needs its name. Untick it instead.")
    topic.activity_changes = new
    topic.save(update_fields=["activity_changes"])
