from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db import transaction
from django.utils import timezone

from accounts.forms import AddressField, NameField
from accounts.mail import can_remind
from accounts.stale_saves import RefusesStaleSaves, StaleSafeForm
from workshops.editing import save_settings
from workshops.models import Role, Workshop, time_zones
from workshops.timetable import keep_clock_times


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


class RenameForm(StaleSafeForm):
    name = NameField("Name", "off")


class InvitedPersonForm(RenameForm):
    email = AddressField("off", required=False)


class SettingsForm(forms.ModelForm):
    # Hidden until the time zone of a workshop with dates is changed.
    clock_times = forms.ChoiceField(
        label="Should the sessions keep their clock times?",
        required=False,
        choices=[("keep", "Yes"), ("move", "No")],
        widget=forms.HiddenInput,
    )

    class Meta:
        model = Workshop
        fields = [
            "name",
            "time_zone",
            "joining_open",
            "needs_approval",
            "original_rules_only",
            "sends_reminders",
            "returns_commitments",
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["time_zone"].widget = forms.Select(choices=time_zone_choices())
        self.old_zone = self.instance.zone
        if not can_remind():
            self.fields.pop("sends_reminders", None)

    def clean(self) -> None:
        name = self.cleaned_data.get("time_zone")
        # A program that sends no such field is not asked, and its sessions keep their moments.
        if "time_zone" not in self.changed_data or name not in time_zones() or "clock_times" not in self.data:
            return None
        sessions = self.instance.sessions.exclude(starts_at=None)
        moments = [*sessions.order_by("starts_at").values_list("starts_at", flat=True)]
        for moment in sorted(moments, key=lambda moment: moment < timezone.now()):
            before, after = moment.astimezone(self.old_zone), moment.astimezone(ZoneInfo(name))
            if before.utcoffset() != after.utcoffset():
                return self._ask_about_clock_times(before, after)
        return None

    def _ask_about_clock_times(self, before: datetime, after: datetime) -> None:
        if self.cleaned_data.get("clock_times"):
            return
        self.fields["clock_times"].widget = forms.RadioSelect(
            choices=[
                ("keep", f"Yes. The session at {before:%H:%M} is at {before:%H:%M} in the new time zone."),
                ("move", f"No. It stays at the same moment, which is {after:%H:%M} in the new time zone."),
            ]
        )
        self.add_error("clock_times", "Choose one, and save again.")

    def move_sessions(self) -> None:
        """Call it once the workshop is saved."""
        if self.cleaned_data["clock_times"] == "keep" and "time_zone" in self.changed_data:
            keep_clock_times(self.instance, self.old_zone)


class SettingsPageForm(RefusesStaleSaves, SettingsForm):
    FOLDED = ("original_rules_only", "sends_reminders", "returns_commitments")

    class Meta(SettingsForm.Meta):
        pass

    @transaction.atomic
    def store(self) -> None:
        if "sends_reminders" in self.changed_data:
            self.instance.reminders_since = timezone.now()
        columns = [name for name in self.Meta.fields if name in self.fields]
        save_settings(self.instance, [*columns, "reminders_since"])
        self.move_sessions()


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
