"""The editors’ own field for a long text. They use `crystals.forms.fields.WordsField`."""

from typing import Any

from django import forms


class Prose(forms.CharField):
    """A long text. The box takes any length, since a browser would cut a long paste without a word."""

    def __init__(self, *, max_length: int, rows: int, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows, "dir": "auto"})
        super().__init__(max_length=max_length, required=False, widget=widget, **options)
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
