from typing import Any

from django import forms

from accounts.stale_saves import RefusesStaleSaves
from crystals import limits
from crystals.models import Syllabus
from crystals.statements import statements_in
from crystals.syllabus import MOST_TO_COMPLETE


class StatementsField(forms.CharField):
    widget = forms.Textarea({"rows": 5, "dir": "auto"})
    default_error_messages = {"required": "Give at least one statement."}

    def to_python(self, value: Any) -> str:
        lines = statements_in(super().to_python(value) or "")
        if len(lines) > limits.STATEMENTS:
            raise forms.ValidationError(
                f"There are {len(lines)} statements, and the limit is {limits.STATEMENTS}."
            )
        for number, line in enumerate(lines, start=1):
            if len(line) > limits.STATEMENT_LENGTH:
                raise forms.ValidationError(
                    f"Statement {number} has {len(line):,} characters, "
                    f"and the limit is {limits.STATEMENT_LENGTH}."
                )
        return "\n".join(lines)


class SyllabusForm(RefusesStaleSaves):
    sessions_to_complete = forms.IntegerField(
        label="Sessions to attend", min_value=0, max_value=MOST_TO_COMPLETE
    )
    activities_to_complete = forms.IntegerField(
        label="Activities to do", min_value=0, max_value=MOST_TO_COMPLETE
    )
    least_length = forms.IntegerField(
        label="Least length, in characters",
        help_text="A sentence is about 80. Work with a link or a file needs none, and 0 accepts anything.",
        min_value=0,
        max_value=limits.MOST_LEAST_LENGTH,
    )
    evaluation_statements = StatementsField(
        label="Statements in each topic’s evaluation",
        help_text="One a line. If you reword one, its earlier answers stay under the old wording.",
    )
    asks_confidence = forms.BooleanField(
        label="Ask participants how confident they are, before and after",
        help_text="It appears on their Home page, and its results are in the report.",
        required=False,
    )
    confidence_statements = StatementsField(
        label="Statements in the survey",
        help_text="One a line. Before and after can be compared only where the wording is the same.",
    )

    class Meta:
        model = Syllabus
        fields = [
            "sessions_to_complete", "activities_to_complete", "least_length", "evaluation_statements",
            "asks_confidence", "confidence_statements",
        ]  # fmt: skip
