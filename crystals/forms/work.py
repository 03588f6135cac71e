"""A form for each activity."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from crystals import evaluations, limits
from crystals.activities import ADDED, Activity
from crystals.forms.fields import AttachmentField, FormKeyField, LinkField, WordsField
from crystals.models import Submission
from crystals.statements import STATEMENTS, is_key
from crystals.submissions import Words

_LINK = re.compile(r"https?://\w[\w.-]*\.\w", re.IGNORECASE)


def _share_field() -> forms.BooleanField:
    return forms.BooleanField(
        label="Share this on the workshop's blog",
        help_text="Otherwise only you and the facilitators can read it.",
        required=False,
    )


class WorkForm(forms.Form):
    use_required_attribute = False
    too_short = (
        "Say a little more. This workshop asks for at least {least} characters, and you have {length}."
    )

    version = forms.IntegerField(widget=forms.HiddenInput, required=False)
    form_key = FormKeyField()

    def __init__(
        self, *args: Any, work: Submission | None = None, least_length: int = 0, **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.work, self.least_length = work, least_length

    def clean(self) -> None:
        text = self.cleaned_data.get("text", "")
        length = len(" ".join(text.split()))
        # What was accepted before the least length was set can still be shared, or handed in again.
        is_as_accepted = self.work and text == self.work.text and not (self.work.url or self.work.attachment)
        if self.errors or length >= self.least_length or self.has_link_or_file or is_as_accepted:
            return
        self.add_error("text", self.too_short.format(least=self.least_length, length=length))

    @property
    def has_link_or_file(self) -> bool:
        given = self.cleaned_data
        keeps_file = "drop_attachment" in self.fields and not given.get("drop_attachment")
        return bool(given.get("url") or given.get("attachment") or keeps_file or _LINK.search(given["text"]))

    @property
    def words(self) -> Words:
        # Links and posts have no box to tick: sharing is what they are for.
        words = {name: self.cleaned_data[name] for name in ("title", "text", "url") if name in self.fields}
        return words | {"shared": self.cleaned_data.get("shared", True)}


class ReflectionForm(WorkForm):
    text = WordsField(
        label="Your reflection",
        help_text="A few sentences are enough.",
        missing="Write your reflection first.",
        limit=limits.TEXT_LENGTH,
        rows=8,
    )
    shared = _share_field()


class LinkForm(WorkForm):
    url = LinkField(label="Link")
    title = WordsField(label="Title (optional)", limit=limits.TITLE_LENGTH)
    text = WordsField(
        label="Why is it worth a look?",
        help_text="Everyone in the workshop sees the link and your note.",
        missing="Add a line on why it is worth a look.",
        limit=limits.NOTE_LENGTH,
        rows=3,
    )


class BlogForm(WorkForm):
    title = WordsField(label="Title", missing="Give your post a title.", limit=limits.TITLE_LENGTH)
    text = WordsField(
        label="Your post",
        help_text="Everyone in the workshop can read it.",
        limit=limits.TEXT_LENGTH,
        rows=12,
    )
    url = LinkField(label="Or a link to the post on your own blog", required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("text") == self.cleaned_data.get("url") == "":
            self.add_error("text", "Write the post here, or link to it below.")
        super().clean()


class ChallengeForm(WorkForm):
    too_short = (
        "Say a little more, or add a link or a file. "
        "This workshop asks for at least {least} characters, and you have {length}."
    )

    text = WordsField(label="Your work", limit=limits.TEXT_LENGTH, rows=10)
    url = LinkField(label="A link (optional)", required=False)
    attachment = AttachmentField("A file or picture (optional)")
    drop_attachment = forms.BooleanField(required=False)
    shared = _share_field()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.work and self.work.attachment and not self.work.is_withheld:
            self.fields["attachment"].label = "Replace the file (optional)"
            self.fields["drop_attachment"].label = f"Remove {self.work.attachment_name}"
        else:
            del self.fields["drop_attachment"]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["text"] or self.has_link_or_file):
            self.add_error("text", "Write about your work, or add a link or a file.")
        super().clean()


WORK_FORMS: dict[str, type[WorkForm]] = {
    Activity.VIDEO: ReflectionForm,
    Activity.READING: ReflectionForm,
    Activity.LINK: LinkForm,
    Activity.BLOG: BlogForm,
    Activity.CHALLENGE: ChallengeForm,
    **dict.fromkeys(ADDED, ChallengeForm),
}


class StatementsForm(forms.Form):
    use_required_attribute = False

    def __init__(self, *args: Any, statements: Mapping[str, str] = STATEMENTS, **options: Any) -> None:
        super().__init__(*args, **options)
        for key, statement in statements.items():
            self.fields[key] = forms.TypedChoiceField(
                label=statement,
                choices=[*enumerate(evaluations.SCALE, 1), ("", "No answer")],
                coerce=int,
                required=False,
                widget=forms.RadioSelect({"class": "scale"}),
            )

    def clean(self) -> None:
        # Answers count only once, so one to a statement that has gone must not be dropped in silence.
        if any(is_key(name) and name not in self.fields and self.data[name] for name in self.data):
            raise forms.ValidationError(
                "The statements were changed while you were answering. Check your answers and send again."
            )
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Answer at least one question.")


class EvaluationForm(StatementsForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for key, question in evaluations.QUESTIONS.items():
            self.fields[key] = WordsField(label=question, limit=limits.NOTE_LENGTH, rows=3)


class ReplyForm(forms.Form):
    use_required_attribute = False

    text = WordsField(
        label="Your reply",
        help_text="Only the facilitators see it.",
        missing="Write your reply first.",
        limit=limits.NOTE_LENGTH,
        rows=4,
    )


class CommentForm(forms.Form):
    use_required_attribute = False

    form_key = FormKeyField()
    text = WordsField(
        label="Add a comment", missing="Write a comment first.", limit=limits.NOTE_LENGTH, rows=3
    )
