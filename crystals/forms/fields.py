import uuid
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile

from crystals import limits, resending
from crystals.links import clean_link


class WordsField(forms.CharField):
    """Text with a limit. It has no `maxlength`, because browsers cut a long paste short without a word."""

    def __init__(self, *, limit: int, rows: int = 0, missing: str = "", **options: Any) -> None:
        attrs = {"dir": "auto"}
        widget = forms.Textarea({**attrs, "rows": rows}) if rows else forms.TextInput(attrs)
        super().__init__(
            widget=widget, required=bool(missing), error_messages={"required": missing}, **options
        )
        self.limit = limit

    def to_python(self, value: Any) -> str:
        # A browser sends each line break as two characters, and PostgreSQL cannot store a NUL.
        text = (super().to_python(value) or "").replace("\r\n", "\n").replace("\x00", "").strip()
        if len(text) > self.limit:
            raise ValidationError(f"This is {len(text):,} characters long, and the limit is {self.limit:,}.")
        return text


class LinkField(forms.CharField):
    # Not type="url", with which a browser refuses an address that has no scheme.
    widget = forms.TextInput(
        {
            "inputmode": "url",
            "autocapitalize": "off",
            "spellcheck": "false",
            "placeholder": "example.org/page",
        }
    )
    default_error_messages = {"required": "Paste the link that you want to share."}

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return clean_link(text) if text else ""


class FormKeyField(forms.Field):
    """Drawn afresh with each form. See `crystals.resending`."""

    def __init__(self) -> None:
        # Firefox would put an old key back into a page that is loaded again.
        super().__init__(
            widget=forms.HiddenInput({"autocomplete": "off"}), required=False, initial=uuid.uuid4
        )

    def to_python(self, value: Any) -> uuid.UUID | None:
        return resending.form_key(value)


class AttachmentField(forms.FileField):
    def __init__(self, label: str) -> None:
        megabytes = limits.ATTACHMENT_BYTES // 2**20
        self.too_large = f"That file is over {megabytes} MB. Send a smaller one, or a link to it."
        super().__init__(
            label=label,
            required=False,
            help_text=f"Any kind, up to {megabytes} MB. A file is not kept with the draft.",
            widget=forms.FileInput({"data-limit": limits.ATTACHMENT_BYTES, "data-too-large": self.too_large}),
        )

    def validate(self, value: UploadedFile | None) -> None:
        if value and (value.size or 0) > limits.ATTACHMENT_BYTES:
            raise ValidationError(self.too_large)
