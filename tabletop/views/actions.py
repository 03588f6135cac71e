"""What people do at a table. Each action is authorised and done under the table's lock."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from tabletop.engine import IllegalMove, read_move
from tabletop.models.tables import Pace, Seat, Table
from tabletop.steps import StaleStep
from tabletop.tables import deeds, play, seating
from tabletop.tables.changes import changing, see_host
from tabletop.tables.deeds import Deed
from tabletop.tables.people import Visit
from tabletop.views.screens import show, visit_table

# It may return an address to go to. Otherwise the answer is the table as it now stands.
Action = Callable[[HttpRequest, Visit], str | None]


def table_action(act: Action) -> Callable[[HttpRequest, str], HttpResponse]:
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, key: str) -> HttpResponse:
        found, from_htmx = visit_table(request, key), bool(request.htmx)  # type: ignore[attr-defined]
        status, problem, destination = 200, "", None
        see_host(found)
        try:
            with changing(found.table.pk) as table:
                destination = act(request, Visit(table, found.person))
        except StaleStep:
            status = 409
        except IllegalMove as refusal:
            status, problem = 422, str(refusal)
        if destination and from_htmx:
            return HttpResponseClientRedirect(destination)
        if not from_htmx and not problem:
            return found.person.remember(redirect(destination or found.table))
        visit = Visit(visit_table(request, key).table, found.person)
        typed = request.POST.get("nickname", "")
        answer = show(request, visit, whole_page=not from_htmx, status=status, problem=problem, typed=typed)
        return found.person.remember(answer)

    return view


@require_POST
def host_here(request: HttpRequest, key: str) -> HttpResponse:
    visit = visit_table(request, key)
    _require(visit.is_host)
    see_host(visit)
    return HttpResponse(status=204)


def _require(allowed: bool, reason: str = "Only the table's host can do that.") -> None:
    if not allowed:
        raise PermissionDenied(reason)


def _my_place(visit: Visit) -> int:
    if visit.place is None:
        raise PermissionDenied("You have no seat at this table. You can watch.")
    return visit.place


def _named_seat(request: HttpRequest, table: Table) -> Seat:
    for seat in table.players:
        if str(seat.pk) == request.POST.get("seat"):
            return seat
    raise StaleStep


@table_action
def sit(request: HttpRequest, visit: Visit) -> None:
    seating.sit(visit, request.POST.get("nickname", ""))


@table_action
def add_bot(request: HttpRequest, visit: Visit) -> None:
    _require(visit.may_host)
    if request.POST.get("seated") != str(len(visit.table.players)):
        raise StaleStep
    seating.add_bot(visit.table, visit.table.rules.bot(request.POST.get("bot", "")))


@table_action
def unseat(request: HttpRequest, visit: Visit) -> None:
    seat = _named_seat(request, visit.table)
    _require(visit.may_unseat(seat))
    seating.unseat(visit.table, seat)


@table_action
def set_option(request: HttpRequest, visit: Visit) -> None:
    _require(visit.may_host)
    for option in visit.table.rules.options:
        if option.key == request.POST.get("option"):
            on = bool(request.POST.get("on"))
            deeds.note(visit.table, Deed.RULE_ON if on else Deed.RULE_OFF, deeds.doer(visit), rule=option.key)
            return seating.set_option(visit.table, option, on=on)
    raise IllegalMove("This game has no such option.")


@table_action
def set_pace(request: HttpRequest, visit: Visit) -> None:
    _require(visit.may_host)
    if request.POST.get("pace") not in Pace.values:
        raise IllegalMove("Bots play at a slow, steady or quick pace.")
    visit.table.pace = request.POST["pace"]


@table_action
def deal(request: HttpRequest, visit: Visit) -> None:
    _require(visit.may_host or (visit.takes_part and not visit.table.is_waiting))
    deeds.note(visit.table, Deed.DEALT, deeds.doer(visit))
    play.deal(visit.table)


@table_action
def close(request: HttpRequest, visit: Visit) -> str:
    _require(visit.is_host)
    seating.close_table(visit.table)
    return reverse("games")


@table_action
def move(request: HttpRequest, visit: Visit) -> None:
    place, form = _my_place(visit), request.POST
    chosen = read_move(form.get("choice", ""), form.getlist("picked"))
    play.make_move(visit.table, place, chosen, seen=form.get("step", ""))


@table_action
def hand_over(request: HttpRequest, visit: Visit) -> None:
    seat = _named_seat(request, visit.table)
    _require(visit.may_hand_over(seat))
    to_bot = request.POST.get("to") == "bot"
    deeds.note(visit.table, Deed.TO_BOT if to_bot else Deed.FROM_BOT, deeds.doer(visit), seat)
    seating.hand_over(visit.table, seat, to_bot=to_bot)


@table_action
def resign(request: HttpRequest, visit: Visit) -> None:
    play.resign(visit.table, _my_place(visit))


@table_action
def call_time(request: HttpRequest, visit: Visit) -> None:
    _require(visit.may_host)
    deeds.note(visit.table, Deed.CALLED_TIME, deeds.doer(visit))
    play.call_time(visit.table)


@table_action
def skip(request: HttpRequest, visit: Visit) -> None:
    _require(visit.takes_part, "Only those who played can skip to the result.")
    deeds.note(visit.table, Deed.SKIPPED, deeds.doer(visit))
    play.skip_to_result(visit.table)


@table_action
def rematch(request: HttpRequest, visit: Visit) -> str:
    _require(visit.takes_part, "Only those who played can ask for a rematch.")
    return seating.open_rematch(visit).get_absolute_url()
