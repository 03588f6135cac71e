from typing import Any

from django import forms

from accounts.forms import AddressField, NameField
from workshops.models import Role, Workshop, time_zones


def time_zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in time_zones()]


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Workshop code",
        max_length=200,
        widget=forms.TextInput(
            {"class": "code", "autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )


class WalkInForm(forms.Form):
    name = NameField("Walk-in's name", "off", help_text="No phone or email? They can claim the hero later.")


class InviteForm(forms.Form):
    name = NameField("Name", "off")
    email = AddressField(
        "off", required=False, help_text="Optional. Without it you hand them the link yourself."
    )
    role = forms.ChoiceField(choices=Role.choices, initial=Role.PARTICIPANT, widget=forms.RadioSelect)


class RenameForm(forms.Form):
    name = NameField("Name", "off")


class InvitedPersonForm(RenameForm):
    email = AddressField("off", required=False)


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Workshop
        fields = ["name", "time_zone", "joining_open", "needs_approval"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["time_zone"].widget = forms.Select(choices=time_zone_choices())


class RosterForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text="CSV, TSV or XLSX, up to 5,000 people and 5 MB.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    text = forms.CharField(
        label="Or paste a list",
        required=False,
        strip=False,
        help_text="Rows from a spreadsheet, or the To line of an email.",
        widget=forms.Textarea({"rows": 7, "placeholder": "Full name, address@example.edu"}),
    )

    def clean(self) -> None:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()]
        if all(given):
            raise forms.ValidationError("Choose a file or paste a list, but not both.")
        if not any(given) and not self.errors:
            raise forms.ValidationError("Choose a file or paste a list.")
