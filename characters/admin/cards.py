"""What the admin pages of classes and foes share: art, and a skill for each slot."""

from pathlib import Path
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.staticfiles import finders
from django.db.models import Q
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from characters.admin.content import ContentAdmin, ContentForm
from characters.art import keep_artwork
from characters.forms import PortraitField
from characters.models import Skill
from characters.models.cards import Card
from characters.models.content import SKILL_FIELDS
from characters.portraits import ADVICE


def _emblem_choices(folder: str) -> list[tuple[str, str]]:
    slugs = sorted(file.stem for file in Path(str(finders.find(folder))).glob("*.svg"))
    picture = '<img src="{}" alt="" width="64" height="64"> {}'
    return [
        (slug, format_html(picture, static(f"{folder}/{slug}.svg"), slug.replace("-", " ").capitalize()))
        for slug in slugs
    ]


class SkillChoice(forms.ModelChoiceField):
    def label_from_instance(self, skill: Any) -> str:
        return Truncator(f"{skill.name}: {skill.sentence}").chars(100)


class CardForm(ContentForm):
    new_portrait = PortraitField(
        label="Portrait", help_text=f"Optional. It replaces the emblem, and anyone can see it. {ADVICE}"
    )
    remove_portrait = forms.BooleanField(label="Remove the portrait and use the emblem", required=False)


class CardAdmin(ContentAdmin):
    form = CardForm
    list_select_related = SKILL_FIELDS
    list_display_links = ["name"]
    search_fields = ["name", "blurb", *(f"{field}__name" for field in SKILL_FIELDS)]
    readonly_fields = ["picture"]

    @admin.display(description="Picture")
    def picture(self, card: Card) -> str:
        if not card.emblem:
            return "None yet"
        return format_html('<img class="card-picture" src="{}" alt="">', card.art_url)

    @admin.display(description="Skills")
    def skill_names(self, card: Card) -> str:
        return format_html_join(", ", "{}", ((skill.name,) for skill in card.skills))

    def art_fields(self, card: Card | None) -> list[str]:
        if card and card.portrait:
            return ["picture", "emblem", "new_portrait", "remove_portrait"]
        return ["emblem", "new_portrait"]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name != "emblem":
            return super().formfield_for_dbfield(db_field, request, **options)
        choices = _emblem_choices(self.model.EMBLEM_FOLDER)
        return forms.ChoiceField(
            choices=choices, initial=choices[0][0], widget=forms.RadioSelect, help_text=db_field.help_text
        )

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        kept = getattr(self._opened(request), db_field.attname, None)
        skills = Skill.objects.filter(
            Q(retired=False) | Q(pk=kept), slot=db_field.name.removesuffix("_skill")
        )
        return super().formfield_for_foreignkey(
            db_field, request, queryset=skills, form_class=SkillChoice, **options
        )

    def save_model(self, request: HttpRequest, card: Any, form: Any, change: bool) -> None:
        if portrait := form.cleaned_data["new_portrait"]:
            card.portrait = keep_artwork(portrait)
        elif form.cleaned_data["remove_portrait"]:
            card.portrait = ""
        elif not change and (original := self._opened(request)):
            card.portrait = original.portrait.name
        super().save_model(request, card, form, change)

    def _opened(self, request: HttpRequest) -> Any:
        """The card whose page this is. Under "Save as new", that is the original and not the copy."""
        pk = request.resolver_match and request.resolver_match.kwargs.get("object_id")
        return self.get_object(request, pk) if pk else None
