"""What facilitators fill in."""

import uuid
from typing import Any

from django import forms

from crystals import limits
from crystals.activities import Activity
from crystals.amounts import KINDS, Amounts
from crystals.assignments import AnyActivity
from crystals.forms.fields import AttachmentField, FormKeyField, LinkField, WordsField
from crystals.review import Verdict
from workshops.models import Membership
from workshops.posted import number_in


class ReviewForm(forms.Form):
    use_required_attribute = False

    feedback = WordsField(
        label="Feedback",
        help_text="Only the writer and facilitators see it.",
        limit=limits.NOTE_LENGTH,
        rows=4,
    )
    keep = forms.BooleanField(label="Save this comment to use again", required=False)
    verdict = forms.ChoiceField(choices=Verdict.choices)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean(self) -> None:
        verdict = self.cleaned_data.get("verdict")
        if self.cleaned_data.get("feedback") == "":
            if verdict == Verdict.RETURN:
                self.add_error("feedback", "Say what to change before you return it.")
            elif verdict == Verdict.REVOKE:
                self.add_error("feedback", "Give your reason before you revoke it.")


class ApproveManyForm(forms.Form):
    use_required_attribute = False

    feedback = WordsField(label="Feedback for each of them (optional)", limit=limits.NOTE_LENGTH, rows=2)

    @property
    def ticked(self) -> dict[int, str]:
        """The stamp with which each ticked piece was drawn, by its id."""
        boxes = (value.partition(":") for value in self.data.getlist("work"))  # type: ignore[attr-defined]
        return {number_in(number): seen for number, _, seen in boxes}

    def clean(self) -> None:
        if not self.ticked:
            raise forms.ValidationError("Tick the work that you want to approve.")


class PaperForm(forms.Form):
    """Work that reached the facilitator some other way. An evaluation is only ticked off."""

    form_key = FormKeyField()
    url = LinkField(label="The link (optional)", required=False)
    text = WordsField(label="What they wrote, or a note (optional)", limit=limits.TEXT_LENGTH, rows=4)
    attachment = AttachmentField("A photograph or scan (optional)")

    def __init__(self, *args: Any, activity: AnyActivity, **options: Any) -> None:
        super().__init__(*args, **options)
        if activity == Activity.EVALUATION:
            self.fields.clear()
        elif not activity.is_repeatable:
            del self.fields["url"]
        elif activity == Activity.LINK:
            del self.fields["attachment"]


class MoveForm(forms.Form):
    """Whose paper work this really is."""

    use_required_attribute = False

    def __init__(self, *args: Any, holder: Membership, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["owner"] = forms.ModelChoiceField(
            holder.workshop.memberships.participants().exclude(pk=holder.pk),
            label="Whose work is it?",
            empty_label="Choose a person",
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose whose work it is."),
        )


class ReasonForm(forms.Form):
    reason = WordsField(
        label="Reason", help_text="They see this.", missing="Give a reason.", limit=limits.REASON_LENGTH
    )


class GrantForm(ReasonForm):
    # Drawn afresh with each form, so that one form sent twice pays once.
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # It is drawn on other apps' pages, beside their own fields.
        self.auto_id = "grant_%s"
        for kind in KINDS:
            self.fields[kind] = forms.IntegerField(
                label="Their choice" if kind == "unassigned" else kind.title(),
                min_value=0,
                max_value=limits.GRANT_PER_KIND,
                required=False,
                widget=forms.NumberInput({"placeholder": "0"}),
            )

    @property
    def amount_fields(self) -> list[forms.BoundField]:
        return [self[kind] for kind in KINDS]

    @property
    def amounts(self) -> Amounts:
        return Amounts(*(self.cleaned_data.get(kind) or 0 for kind in KINDS))

    @property
    def award_key(self) -> str:
        # The amounts are in the key, so that going back and changing them makes a new grant.
        counts = "-".join(str(getattr(self.amounts, kind)) for kind in KINDS)
        return f"grant:{self.cleaned_data['key']}:{counts}"

    def clean(self) -> None:
        if not self.amounts and not any(kind in self.errors for kind in KINDS):
            raise forms.ValidationError("Give at least one crystal.")
