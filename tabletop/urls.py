from django.urls import include, path

from tabletop.views import actions, lobby, screens, seat_links

PART = {"whole_page": False}

at_a_table = [
    path("", screens.table, name="table"),
    path("board/", screens.table, PART, name="table_board"),
    path("projector/", screens.projector, name="table_projector"),
    path("projector/board/", screens.projector, PART, name="table_projector_board"),
    path("stream/", screens.stream, name="table_stream"),
    path("sit/", actions.sit, name="table_sit"),
    path("add-bot/", actions.add_bot, name="table_add_bot"),
    path("unseat/", actions.unseat, name="table_unseat"),
    path("option/", actions.set_option, name="table_option"),
    path("pace/", actions.set_pace, name="table_pace"),
    path("deal/", actions.deal, name="table_deal"),
    path("close/", actions.close, name="table_close"),
    path("move/", actions.move, name="table_move"),
    path("hand-over/", actions.hand_over, name="table_hand_over"),
    path("resign/", actions.resign, name="table_resign"),
    path("call-time/", actions.call_time, name="table_call_time"),
    path("skip/", actions.skip, name="table_skip"),
    path("host-here/", actions.host_here, name="table_host_here"),
    path("seats/<int:seat_id>/", seat_links.offer_seat, name="table_offer_seat"),
    path("take/<str:token>/", seat_links.take_seat, name="table_take_seat"),
    path("rematch/", actions.rematch, name="table_rematch"),
]

urlpatterns = [
    path("games/", lobby.lobby, name="games"),
    path("games/<slug:slug>/open/", lobby.open_table, name="table_open"),
    path("games/<slug:slug>/deck/", lobby.print_deck, name="deck_print"),
    path("games/tables/<slug:key>/", include(at_a_table)),
    path("play/<str:code>/", lobby.join_table, name="table_join"),
]
