"""A facilitator's changes to one topic's activities."""

from typing import Any

from django import forms

from crystals import limits
from crystals.activities import ADDED, Activity
from crystals.activity_changes import ActivityChange, Reward
from crystals.amounts import RATINGS
from crystals.assignments import (
    AnyActivity,
    Assignment,
    all_in,
    changes_in,
    is_usually_offered,
)
from crystals.forms.fields import WordsField
from workshops.fingerprints import fingerprint
from workshops.models import TEXT_LENGTH, Topic


class ActivityForm(forms.Form):
    """One row. An added activity exists for as long as it has a name."""

    use_required_attribute = False

    on = forms.BooleanField(required=False)
    name = WordsField(label="Name", limit=limits.ACTIVITY_NAME_LENGTH)
    prompt = WordsField(label="What to write about", limit=TEXT_LENGTH, rows=3)

    def __init__(self, data: Any, topic: Topic, assignment: AnyActivity) -> None:
        self.topic, self.assignment, self.original = topic, assignment, Assignment(assignment.value)
        self.is_new = assignment.is_added and not assignment.is_renamed
        initial = {rating: getattr(assignment.reward, rating) for rating in RATINGS} | {
            "on": assignment.is_offered or self.is_new,
            "name": assignment.label if assignment.is_renamed else "",
            "prompt": assignment.prompt_in(topic),
        }
        super().__init__(data, initial=initial, prefix=assignment.value)
        self.fields["on"].label = assignment.label if assignment.is_added else self.original.label
        if not assignment.is_added:
            del self.fields["prompt"]
            self.fields["name"].widget.attrs["placeholder"] = self.original.task
        for rating in RATINGS:
            self.fields[rating] = forms.IntegerField(
                label=rating.title(), min_value=0, max_value=limits.REWARD_PER_KIND, required=False
            )

    @property
    def amount_fields(self) -> list[forms.BoundField]:
        return [self[rating] for rating in RATINGS]

    @property
    def lacks_its_video(self) -> bool:
        return not is_usually_offered(self.topic, self.assignment)

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if self.assignment.is_added and not given["name"]:
            if self.is_new and given["prompt"]:
                self.add_error("name", "Give the activity a name.")
        elif not any(given[rating] for rating in RATINGS):
            self.add_error("speed", "Give at least one crystal.")

    @property
    def change(self) -> ActivityChange | None:
        given, key = self.cleaned_data, self.assignment.value
        if self.assignment.is_added and not given["name"]:
            return None
        reward = Reward(*(given[rating] or 0 for rating in RATINGS))
        # A box that is as the topic would have it is not stored, so adding a video still turns it on.
        is_usual = given["on"] == is_usually_offered(self.topic, key)
        stays_off = self.assignment.is_switched_off and not given["on"]
        change = ActivityChange(
            key,
            on=None if is_usual and not stays_off else given["on"],
            name=" ".join(given["name"].split()),
            reward=None if reward.amounts == self.original.reward else reward,
            prompt=given.get("prompt", ""),
        )
        return None if key in Activity.values and change == ActivityChange(key) else change


class ActivitiesForm(forms.Form):
    """A row for each of the topic's activities, and one more for adding another."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, topic: Topic) -> None:
        self.topic, self.version = topic, fingerprint(topic.activity_changes)
        super().__init__(data and data.copy(), initial={"seen": self.version})
        present = all_in(topic)
        free = [key for key in ADDED if key not in present]
        # A page that was drawn before someone else's change may hold rows that this one would not.
        typed = [key for key in free if data and f"{key}-name" in data]
        self.rows = [
            ActivityForm(data if data and f"{each}-name" in data else None, topic, each)
            for each in (*present, *map(Assignment, typed or free[:1]))
        ]

    def clean(self) -> None:
        if any(row.errors for row in self.rows):
            raise forms.ValidationError("Nothing was saved. Mend what is marked below.")
        is_stale = self.cleaned_data.get("seen") != self.version
        # A second click on Save sends what the first one stored, which undoes nothing.
        if is_stale and self.changes != changes_in(self.topic):
            self.data["seen"] = self.version  # type: ignore[index]
            raise forms.ValidationError(
                "Someone else changed these activities after you opened the page. "
                "Save again to put yours in their place, or load the page again to see theirs."
            )

    @property
    def changes(self) -> tuple[ActivityChange, ...]:
        """A row that was not sent stays as it is stored."""
        kept = {change.activity: change for change in changes_in(self.topic)}
        rows = (row.change if row.is_bound else kept.get(row.assignment) for row in self.rows)
        return tuple(change for change in rows if change)
