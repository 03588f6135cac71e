"""The facilitator hosts each table, and the participant has the other seat."""

from goblin_rush import starter
from tabletop.models import Seat
from tabletop.tables.people import Person, Visit
from tabletop.tables.seat_links import token_for
from tests.routes import EVERYONE, FACILITATOR, SIGNED_IN, Rule
from tests.tabletop.factories import dealt_table, finished_table, waiting_table

HOST = FACILITATOR
PLAYERS = {"facilitator", "participant"}


def key_of(make):
    return lambda cast: [make(cast.facilitator.user, cast.participant.user).key]


waiting, dealt, finished = map(key_of, (waiting_table, dealt_table, finished_table))


def with_a_free_seat(cast):
    return [waiting_table(cast.facilitator.user).key]


def rush(cast):
    starter.install()
    return ["rush"]


def with_games(cast):
    for make in (waiting, dealt, finished):
        make(cast)
    return []


def participants_seat(cast):
    return {"seat": Seat.objects.filter(user=cast.participant.user).latest("pk").pk, "to": "bot"}


def guests_seat(cast):
    table = dealt_table(cast.facilitator.user, "Pip")
    return [table.key, table.players[1].pk]


def seat_link(cast):
    table = dealt_table(cast.facilitator.user, "Pip")
    return [table.key, token_for(Visit(table, Person(table.host)), table.players[1])]


RULES = [
    Rule("games", EVERYONE, query="code="),
    Rule("games", EVERYONE, with_games, label="with-games"),
    Rule("deck_print", EVERYONE, rush),
    Rule("table_open", SIGNED_IN, rush, kind="post", data={"against": "easy", "token": "abc"}),
    Rule("table_join", EVERYONE, lambda cast: [waiting_table(cast.facilitator.user).code], kind="get"),
    Rule("table", EVERYONE, with_a_free_seat, label="waiting"),
    Rule("table", EVERYONE, dealt, label="dealt"),
    Rule("table", EVERYONE, finished, label="finished"),
    Rule("table_board", EVERYONE, dealt, kind="get"),
    Rule("table_projector", EVERYONE, waiting, label="waiting"),
    Rule("table_projector", EVERYONE, dealt, label="dealt"),
    Rule("table_projector_board", EVERYONE, dealt, kind="get"),
    Rule("table_stream", EVERYONE, dealt, kind="get"),
    Rule("table_sit", EVERYONE, with_a_free_seat, kind="post", data={"nickname": "Pip"}),
    Rule("table_add_bot", HOST, with_a_free_seat, kind="post", data={"seated": "1", "bot": "easy"}),
    Rule("table_unseat", PLAYERS, waiting, kind="post", data=participants_seat),
    Rule("table_option", HOST, waiting, kind="post", data={"option": "no_warlock", "on": "1"}),
    Rule("table_pace", HOST, dealt, kind="post", data={"pace": "quick"}),
    Rule("table_deal", HOST, waiting, kind="post"),
    Rule("table_close", HOST, waiting, kind="post"),
    Rule("table_move", PLAYERS, dealt, kind="post", data={"step": "0", "choice": "place:0", "picked": []}),
    Rule("table_hand_over", PLAYERS, dealt, kind="post", data=participants_seat),
    Rule("table_resign", PLAYERS, dealt, kind="post"),
    Rule("table_call_time", HOST, dealt, kind="post"),
    Rule("table_skip", PLAYERS, dealt, kind="post"),
    Rule("table_host_here", HOST, dealt, kind="post"),
    Rule("table_offer_seat", HOST, guests_seat),
    Rule("table_take_seat", EVERYONE, seat_link, kind="get"),
    Rule("table_take_seat", EVERYONE, seat_link, kind="post", label="taking"),
    Rule("table_rematch", PLAYERS, finished, kind="post"),
]
