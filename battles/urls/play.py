from django.urls import URLPattern, path

from battles.views import battle_pages, battle_setup, console, projector, turns

WORKSHOP = "workshops/<int:workshop_id>/"
BATTLE = f"{WORKSHOP}battles/<int:battle_id>/"

urlpatterns: list[URLPattern] = [
    path(f"{WORKSHOP}battle/", battle_pages.battle_now, name="battle_now"),
    path(f"{WORKSHOP}battle/stream/", battle_pages.battle_now_stream, name="battle_now_stream"),
    path(f"{WORKSHOP}battle/practice/", battle_pages.practice, name="practice"),
    path(f"{WORKSHOP}battles/", battle_pages.battle_list, name="battle_list"),
    path(f"{WORKSHOP}battles/new/", battle_setup.battle_setup, name="battle_setup"),
    path(f"{WORKSHOP}battles/new/preview/", battle_setup.battle_setup_preview, name="battle_setup_preview"),
    path(
        f"{WORKSHOP}battles/new/crystals/<int:membership_id>/",
        battle_setup.battle_setup_crystal,
        name="battle_setup_crystal",
    ),
    path(f"{WORKSHOP}battles/projector/", projector.projector_open, name="projector_open"),
    path(f"{WORKSHOP}battles/projector/links/", projector.projector_links, name="projector_links"),
    path(BATTLE, battle_pages.battle, name="battle"),
    path(f"{BATTLE}stream/", battle_pages.battle_stream, name="battle_stream"),
    path(f"{BATTLE}hero/", battle_pages.battle_hero, name="battle_hero"),
    path(f"{BATTLE}log/", battle_pages.battle_log, name="battle_log"),
    path(f"{BATTLE}move/", turns.battle_move, name="battle_move"),
    path(f"{BATTLE}die/", turns.battle_die, name="battle_die"),
    path(f"{BATTLE}bend/", console.battle_bend, name="battle_bend"),
    path(f"{BATTLE}fighters/<int:fighter_id>/", console.battle_fighter, name="battle_fighter"),
    path(f"{BATTLE}undo/", console.battle_undo, name="battle_undo"),
    path(f"{BATTLE}options/", console.battle_options, name="battle_options"),
    path(f"{BATTLE}close/", console.battle_close, name="battle_close"),
    path(f"{BATTLE}discard/", console.battle_discard, name="battle_discard"),
    path("projector/<slug:token>/", projector.projector, name="projector"),
    path("projector/<slug:token>/stream/", projector.projector_stream, name="projector_stream"),
    path("projector/<slug:token>/invitation/", projector.projector_invitation, name="projector_invitation"),
    path(
        "projector/<slug:token>/portraits/<int:membership_id>/",
        projector.projector_portrait,
        name="projector_portrait",
    ),
]
