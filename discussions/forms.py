from typing import Any

from django import forms

from accounts.stale_saves import RefusesStaleSaves, StaleSafeForm
from accounts.text import tidy
from crystals.forms.fields import WordsField
from discussions import limits
from discussions.kinds import POLLS, AnswerForm
from discussions.models import Asking, Question
from discussions.outline import QuestionOutline, lines_of, question_faults
from discussions.questions import outline_question


class LineField(WordsField):
    """Words for a wall, where a line break would only take room."""

    def to_python(self, value: Any) -> str:
        return super().to_python(tidy(str(value or "")))


class WrittenForm(forms.Form):
    text = LineField(limit=limits.ANSWER_LENGTH, missing="Write something first.")


class PollForm(forms.Form):
    def __init__(self, data: Any, asking: Asking) -> None:
        super().__init__(data)
        self.fields["choice"] = forms.TypedChoiceField(
            choices=list(enumerate(asking.labels)),
            coerce=int,
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of the answers first."),
        )


class HandsForm(StaleSafeForm):
    def __init__(self, data: Any, asking: Asking) -> None:
        super().__init__(data, prefix="hands")
        fault = f"A show of hands is a whole number from 0 to {limits.MAX_HANDS}."
        for place, label in enumerate(asking.labels):
            self.fields[str(place)] = forms.IntegerField(
                label=label if asking.form == AnswerForm.CHOICE else str(place + 1),
                min_value=0,
                max_value=limits.MAX_HANDS,
                required=False,
                initial=asking.hands[place] if asking.hands else None,
                error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), fault),
            )

    @property
    def hands(self) -> list[int]:
        return [self.cleaned_data[field.name] or 0 for field in self.visible_fields()]


class OptionsField(WordsField):
    def to_python(self, value: Any) -> list[str]:  # type: ignore[override]
        return [option for line in lines_of(super().to_python(value)) if (option := tidy(line))]

    def prepare_value(self, value: Any) -> str:
        return "\n".join(value) if isinstance(value, list) else value


class SpotQuestionForm(forms.ModelForm):
    """A question that is made up during the discussion."""

    # A field that is named plain `form` hides the property of that name, which htmx reads.
    prefix: str | None = "spot"

    text = LineField(
        label="The question", limit=limits.QUESTION_LENGTH, rows=2, missing="Write the question first."
    )
    options = OptionsField(
        label="Options",
        limit=2000,
        rows=4,
        help_text=f"One a line: 2 to {limits.MAX_OPTIONS} for a choice, or the words for a scale’s two ends.",
    )

    class Meta:
        model = Question
        fields = ["text", "form", "options", "anonymous"]
        labels = {"form": "How people answer", "anonymous": "Answers are anonymous"}
        widgets = {"form": forms.RadioSelect}

    def clean(self) -> None:
        # The page hides what does not apply to the chosen form, but the browser still sends it.
        data = self.cleaned_data
        if data.get("form") not in POLLS:
            data.update(options=[], ask_twice=False)
        if data.get("form") == AnswerForm.TALK:
            data.update(anonymous=False)
        if data.get("form") != AnswerForm.WRITTEN:
            data.update(commitment=False)
        if not self.errors:
            self.outline: QuestionOutline = outline_question(
                Question(**{name: data[name] for name in data if name in QuestionOutline.__struct_fields__})
            )
            for fault in question_faults(self.outline):
                self.add_error(None, f"The question {fault}.")


class QuestionForm(RefusesStaleSaves, SpotQuestionForm):
    prefix = None
    minutes = forms.IntegerField(min_value=1, max_value=limits.MAX_MINUTES, initial=5)

    class Meta(SpotQuestionForm.Meta):
        fields = [
            *SpotQuestionForm.Meta.fields,
            "ask_twice",
            "commitment",
            "in_pairs",
            "evidence",
            "minutes",
            "spare",
        ]
        labels = SpotQuestionForm.Meta.labels | {
            "ask_twice": "Ask it again after talking in pairs",
            "commitment": "This is the closing commitment",
            "in_pairs": "Think, pair, share",
            "evidence": "Evidence from the battle",
            "spare": "Keep it as a spare",
        }
        help_texts = {
            "anonymous": "No name is stored with an answer, so it is in nobody’s portfolio.",
            "ask_twice": "The room then sees both results together.",
            "commitment": "Each person’s answer closes their portfolio.",
            "in_pairs": "A minute alone and three with a partner, before the room shares.",
            "evidence": "It is shown on the projector with the question.",
            "spare": "The right arrow passes over it. You can still ask it with one click.",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # One that came from a topic's text may be longer, and should not have to be cut to be edited.
        self.fields["text"].limit = max(limits.QUESTION_LENGTH, len(self.instance.text))  # type: ignore[attr-defined]
