"""The part of the encounter editor that says how it plays. A first-timer never has to open it."""

from typing import Any

from django import forms

from battles.forecast.fitting import Difficulty
from battles.limits import NUDGE_LINE_LENGTH
from battles.rules.tactics import Tactic
from battles.wording.labels import TACTIC_LABELS
from battles.wording.nudges import NUDGE_LABELS, NUDGE_STORIES
from campaigns.outline import EncounterOutline


class PlayForm(forms.Form):
    fitted = forms.BooleanField(
        label="Fit the foes to the party",
        required=False,
        help_text="Their numbers change to suit whoever is there. Each foe keeps its character.",
    )
    difficulty = forms.TypedChoiceField(
        coerce=Difficulty, choices=[(each, each.title()) for each in Difficulty]
    )
    tactic = forms.TypedChoiceField(
        label="Whom foes attack", coerce=Tactic, choices=list(TACTIC_LABELS.items())
    )
    allows_help = forms.BooleanField(label="Heroes can Help each other (a house rule)", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for kind, label in NUDGE_LABELS.items():
            self.fields[kind] = forms.CharField(
                label=label,
                required=False,
                max_length=NUDGE_LINE_LENGTH,
                widget=forms.TextInput({"placeholder": NUDGE_STORIES[kind]}),
            )

    @classmethod
    def row_of(cls, outline: EncounterOutline) -> dict[str, Any]:
        lines = {kind.value: outline.nudge_lines.get(kind, "") for kind in NUDGE_LABELS}
        return {name: getattr(outline, name) for name in cls.base_fields} | lines

    @property
    def line_fields(self) -> list[forms.BoundField]:
        return [self[kind] for kind in NUDGE_LABELS]

    def outline_fields(self) -> dict[str, Any]:
        lines = {kind: line for kind in NUDGE_LABELS if (line := self.cleaned_data[kind])}
        return {name: self.cleaned_data[name] for name in self.base_fields} | {"nudge_lines": lines}
