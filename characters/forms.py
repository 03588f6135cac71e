from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError

from accounts.forms import NameField
from accounts.stale_saves import STAMP, StaleSafeForm
from accounts.text import tidy
from characters.hero_names import is_own_name
from characters.models import Character, CharacterClass
from characters.models.content import NAME_LENGTH
from characters.portraits import ADVICE, make_portrait


class PortraitInput(forms.FileInput):
    """A browser forgets a chosen file when a form comes back, so the page carries the picture."""

    template_name = "characters/_portrait_input.html"
    signer = signing.Signer(salt="chosen portrait")
    chosen: bytes | None = None

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        if self.chosen is None and (carried := data.get(f"{name}_chosen")):
            with suppress(signing.BadSignature):
                self.chosen = b64decode(self.signer.unsign(carried))
        return super().value_from_datadict(data, files, name)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        if self.chosen:
            picture = b64encode(self.chosen).decode()
            context |= {"picture": picture, "carried": self.signer.sign(picture)}
        return context


class PortraitField(forms.FileField):
    """Cleans to the finished portrait's bytes, or None if no file was chosen."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=PortraitInput({"accept": "image/*"}), **options)

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        if upload := super().clean(data):
            self.widget.chosen = self.finished(upload)
        return self.widget.chosen

    def finished(self, upload: Any) -> bytes:
        return make_portrait(upload)


class CharacterForm(StaleSafeForm):
    name = forms.CharField(
        label="Hero's name",
        max_length=NAME_LENGTH,
        help_text="It is shown to the room and stays in battle logs, so make one up.",
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    portrait = PortraitField(help_text=f"Optional. Everyone in the workshop sees it. {ADVICE}")
    remove_portrait = forms.BooleanField(label="Go back to the class's picture", required=False)

    def __init__(self, character: Character, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, initial={"name": character.name})
        self.character = character
        if not character.portrait:
            del self.fields["remove_portrait"]

    @property
    def look(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != STAMP}

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"])
        if not name:
            raise ValidationError("Give the hero a name that can be seen.")
        if name == self.character.name:
            return name
        membership = self.character.membership
        if is_own_name(name, membership.name):
            raise ValidationError(
                "That is the player's own name. Battle logs keep a hero's name even after an account is "
                "deleted, so choose a made-up one."
            )
        others = Character.objects.filter(membership__in=membership.workshop.memberships.active())
        taken = others.exclude(pk=self.character.pk).values_list("name", flat=True)
        if name.casefold() in map(str.casefold, taken):
            raise ValidationError("Another hero in this workshop has that name. Choose a different one.")
        return name


class WalkInHeroForm(forms.Form):
    name = NameField("Their name", "off", error_messages={"required": "Type their name first."})
    character_class = forms.ModelChoiceField(
        CharacterClass.objects.filter(retired=False),
        label="Class",
        required=False,
        empty_label="Any class",
        error_messages={"invalid_choice": "That class is no longer offered. Choose another."},
    )
