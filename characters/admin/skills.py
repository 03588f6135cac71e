from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, JsonResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from characters.admin.content import ContentAdmin, ContentForm
from characters.models import Skill
from characters.models.skills import COLUMNS


@admin.register(Skill)
class SkillAdmin(ContentAdmin):
    form = ContentForm
    list_display = ["name", "slot", "sentence", "offered"]
    list_filter = ["slot", "effect", "retired"]
    search_fields = ["name", "text", "effect"]
    readonly_fields = ["what_it_does", "used_by"]
    fieldsets = [
        (None, {"fields": ["what_it_does"], "classes": ["skill-sentence"]}),
        (None, {"fields": ["name", "slot", "effect", "aim", "targets"]}),
        ("The user's side", {"fields": ["rating", "dice", "amount"]}),
        ("The target's side", {"fields": ["target_rating", "target_dice", "duration", "keeps_rating"]}),
        ("On cards", {"fields": ["text", "used_by", "retired"]}),
    ]

    class Media:
        js = ["characters/skill_preview.js"]

    @admin.display(description="What it does")
    def what_it_does(self, skill: Skill) -> str:
        # After a refused save the instance holds the refused values, which make no sentence.
        saved = Skill.objects.filter(pk=skill.pk).first()
        return format_html(
            '<output data-preview="{}">{}</output>',
            reverse("admin:characters_skill_preview"),
            saved.sentence if saved else "Choose a kind and an effect.",
        )

    @admin.display(description="Used by")
    def used_by(self, skill: Skill) -> str:
        return ", ".join(map(str, skill.cards if skill.pk else [])) or "No class or foe yet"

    def get_urls(self) -> list[URLPattern]:
        preview = self.admin_site.admin_view(self.preview)
        return [path("preview/", preview, name="characters_skill_preview"), *super().get_urls()]

    def preview(self, request: HttpRequest) -> Any:
        """The sentence for the fields as they stand, or the first thing that is wrong with them."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        columns = request.GET.dict() | {"name": "Preview"}
        form = forms.modelform_factory(Skill, fields=COLUMNS)(columns)
        if form.is_valid():
            return JsonResponse({"sentence": form.instance.sentence})
        field = next(field for field in form if field.errors)
        return JsonResponse({"fault": f"{field.label}: {field.errors[0]}"})
