from django.urls import URLPattern, path

from battles.views import battle_pages, console, forecast, nudges, printing, timing, turns, twists

WORKSHOP = "workshops/<int:workshop_id>/"
BATTLE = f"{WORKSHOP}battles/<int:battle_id>/"

urlpatterns: list[URLPattern] = [
    path(f"{WORKSHOP}battle/practice/", battle_pages.practice, name="practice"),
    path(f"{WORKSHOP}battles/", battle_pages.battle_list, name="battle_list"),
    path(BATTLE, battle_pages.battle, name="battle"),
    path(f"{BATTLE}stream/", battle_pages.battle_stream, name="battle_stream"),
    path(f"{BATTLE}hero/", battle_pages.battle_hero, name="battle_hero"),
    path(f"{BATTLE}log/", battle_pages.battle_log, name="battle_log"),
    path(f"{BATTLE}move/", turns.battle_move, name="battle_move"),
    path(f"{BATTLE}plan/", turns.battle_plan, name="battle_plan"),
    path(f"{BATTLE}more-time/", timing.battle_more_time, name="battle_more_time"),
    path(f"{BATTLE}resume/", timing.battle_resume, name="battle_resume"),
    path(f"{BATTLE}die/", turns.battle_die, name="battle_die"),
    path(f"{BATTLE}bend/", console.battle_bend, name="battle_bend"),
    path(f"{BATTLE}fighters/<int:fighter_id>/", console.battle_fighter, name="battle_fighter"),
    path(f"{BATTLE}nudge/", nudges.battle_nudge, name="battle_nudge"),
    path(f"{BATTLE}twists/", twists.battle_twists, name="battle_twists"),
    path(f"{BATTLE}say/", twists.battle_say, name="battle_say"),
    path(f"{BATTLE}undo/", console.battle_undo, name="battle_undo"),
    path(f"{BATTLE}options/", console.battle_options, name="battle_options"),
    path(f"{BATTLE}close/", console.battle_close, name="battle_close"),
    path(f"{BATTLE}discard/", console.battle_discard, name="battle_discard"),
    path(f"{BATTLE}forecast/", forecast.battle_forecast, name="battle_forecast"),
    path(f"{WORKSHOP}print/foes/", printing.print_foes, name="print_foes"),
]
