from django.urls import path

from runner.views import (
    battle_setup,
    discussion,
    hall,
    phones,
    postponing,
    printing,
    projector,
    records,
    sessions,
)

WORKSHOP = "workshops/<int:workshop_id>/"
SESSION = f"{WORKSHOP}sessions/<int:session_id>/"

urlpatterns = [
    path(f"{WORKSHOP}battle/", phones.battle_now, name="battle_now"),
    path(f"{WORKSHOP}battle/stream/", phones.battle_now_stream, name="battle_now_stream"),
    path(f"{WORKSHOP}battle/own/", phones.battle_now_own, name="battle_now_own"),
    path(SESSION, sessions.session_run, name="session_run"),
    path(f"{SESSION}step/", sessions.session_step, name="session_step"),
    path(f"{SESSION}postpone/", postponing.session_postpone, name="session_postpone"),
    path(f"{SESSION}stage/", sessions.session_stage, name="session_stage"),
    path(f"{SESSION}stream/", sessions.session_stream, name="session_stream"),
    path(f"{SESSION}discussion/lead/", discussion.discussion_lead, name="discussion_lead"),
    path(f"{SESSION}discussion/moderate/", discussion.discussion_moderate, name="discussion_moderate"),
    path(f"{SESSION}discussion/point/", discussion.discussion_point, name="discussion_point"),
    path(f"{SESSION}discussion/hands/", discussion.discussion_hands, name="discussion_hands"),
    path(f"{SESSION}discussion/ask/", discussion.discussion_ask, name="discussion_ask"),
    path(f"{SESSION}arrivals/", sessions.session_arrivals, name="session_arrivals"),
    path(f"{SESSION}sheet/", sessions.run_sheet, name="run_sheet"),
    path(f"{SESSION}record/", records.session_record, name="session_record"),
    path(f"{SESSION}record/notes/", records.session_record_notes, name="session_record_notes"),
    path(f"{SESSION}record/text/", records.session_record_text, name="session_record_text"),
    path(f"{SESSION}record/answers.<slug:extension>", records.session_answers, name="session_answers"),
    path(f"{WORKSHOP}portfolios/<int:membership_id>/", records.portfolio, name="portfolio"),
    path(f"{WORKSHOP}print/", printing.print_menu, name="print_menu"),
    path(f"{WORKSHOP}battles/new/", battle_setup.battle_setup, name="battle_setup"),
    path(f"{WORKSHOP}battles/new/preview/", battle_setup.battle_setup_preview, name="battle_setup_preview"),
    path(
        f"{WORKSHOP}battles/new/crystals/<int:membership_id>/",
        battle_setup.battle_setup_crystal,
        name="battle_setup_crystal",
    ),
    path(f"{WORKSHOP}parties/", hall.hall, name="hall"),
    path(f"{WORKSHOP}parties/stream/", hall.hall_stream, name="hall_stream"),
    path(f"{WORKSHOP}parties/order/", hall.hall_order, name="hall_order"),
    path(f"{WORKSHOP}parties/latecomers/", hall.hall_latecomers, name="hall_latecomers"),
    path(f"{WORKSHOP}parties/people/<int:membership_id>/", hall.hall_person, name="hall_person"),
    path(f"{WORKSHOP}battles/projector/", projector.projector_open, name="projector_open"),
    path(f"{WORKSHOP}battles/projector/links/", projector.projector_links, name="projector_links"),
    path("projector/<slug:token>/", projector.projector, name="projector"),
    path("projector/<slug:token>/stream/", projector.projector_stream, name="projector_stream"),
    path("projector/<slug:token>/invitation/", projector.projector_invitation, name="projector_invitation"),
    path("projector/<slug:token>/scenes/<int:topic_id>/", projector.projector_scene, name="projector_scene"),
    path(
        "projector/<slug:token>/portraits/<int:membership_id>/",
        projector.projector_portrait,
        name="projector_portrait",
    ),
]
