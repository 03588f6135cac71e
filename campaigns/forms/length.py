from typing import Any

import msgspec
from django import forms

from accounts.stale_saves import StaleSafeForm
from workshops.session_parts import LONGEST_SESSION, SHORTEST_SESSION, Parts

PART_LABELS = {
    "attendance": "Attendance",
    "story": "Story",
    "battle": "Battle",
    "discussion": "Discussion",
    "wrap_up": "Wrap-up",
}


class LengthForm(StaleSafeForm):
    """Given a new length, the parts follow. Given new parts, the length follows."""

    minutes = forms.IntegerField(
        label="Length, in minutes",
        help_text="The parts are shared out for you.",
        min_value=SHORTEST_SESSION,
        max_value=LONGEST_SESSION,
    )
    every_session = forms.BooleanField(label="Use this for every session", required=False)

    def __init__(self, data: Any, parts: Parts) -> None:
        super().__init__(data, initial={"minutes": parts.total, **msgspec.structs.asdict(parts)})
        self.parts = parts
        for name, label in PART_LABELS.items():
            self.fields[name] = forms.IntegerField(label=label, min_value=0, max_value=LONGEST_SESSION)

    def is_repeat(self) -> bool:
        return set(self.changed_data) <= {"every_session"}

    @property
    def part_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in PART_LABELS]

    def clean(self) -> None:
        if self.errors:
            return
        minutes = self.cleaned_data["minutes"]
        try:
            self.parts = Parts(**{name: self.cleaned_data[name] for name in PART_LABELS})
            if "minutes" not in self.changed_data or minutes == self.parts.total:
                return
            if PART_LABELS.keys().isdisjoint(self.changed_data):
                self.parts = self.parts.stretched_to(minutes)
                return
        except ValueError as fault:
            raise forms.ValidationError(f"{fault}.") from None
        raise forms.ValidationError(
            f"The parts add up to {self.parts.total} minutes, and the length is {minutes}."
        )
