from django.urls import path, re_path

from characters.views import celebration, gallery, portraits, printing, progress, sheet

WORKSHOP = "workshops/<int:workshop_id>/"
HERO = WORKSHOP + "heroes/<int:membership_id>/"

urlpatterns = [
    path(WORKSHOP + "hero/", sheet.character_sheet, name="my_character"),
    path(WORKSHOP + "hero/classes/", gallery.class_gallery, name="class_gallery"),
    path(WORKSHOP + "hero/crystals/<int:award_id>/", celebration.crystal_won, name="crystal_won"),
    path(HERO, sheet.character_sheet, name="character_sheet"),
    path(HERO + "edit/", sheet.character_edit, name="character_edit"),
    path(HERO + "portrait/", portraits.character_portrait, name="character_portrait"),
    path(HERO + "portrait/hide/", portraits.portrait_hide, name="portrait_hide"),
    re_path(r"^artwork/(?P<digest>[0-9a-f]{32})\.webp$", portraits.artwork, name="artwork"),
    path(WORKSHOP + "progress/", progress.progress, name="progress"),
    path(WORKSHOP + "export/<slug:table>.<slug:extension>", progress.export, name="export"),
    path(WORKSHOP + "print/heroes/", printing.print_heroes, name="print_heroes"),
    path(WORKSHOP + "print/classes/", printing.print_classes, name="print_classes"),
    path(WORKSHOP + "print/rules/", printing.print_rules, name="print_rules"),
    path(WORKSHOP + "print/certificates/", printing.print_certificates, name="print_certificates"),
]
