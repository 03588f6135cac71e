from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from accounts.text import tidy
from characters.hero_names import is_own_name
from characters.models import Character
from characters.models.content import NAME_LENGTH
from characters.portraits import ADVICE, make_portrait


class PortraitField(forms.FileField):
    """Cleans to the finished portrait's bytes, or None if no file was chosen."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.FileInput({"accept": "image/*"}), **options)

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data)
        return make_portrait(upload) if upload else None


class CharacterForm(forms.Form):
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
