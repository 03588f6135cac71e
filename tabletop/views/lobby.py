"""The ways to a table: the lobby, a code, and opening one."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.models import User
from accounts.tokens import new_token, tidy_code
from tabletop.engine import IllegalMove
from tabletop.games import GAMES, CardGame
from tabletop.models import Table
from tabletop.tables import seating
from tabletop.tables.lists import tables_of
from tabletop.tables.people import Person, Visit

GAMES_LISTED = 50


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    if typed := request.GET.get("code", "").strip():
        return join_table(request, typed)
    return _lobby_page(request, closed="closed" in request.GET)


def no_such_table(request: HttpRequest) -> HttpResponse:
    return _lobby_page(request, 404, problem="That table has been closed, or its address is incomplete.")


@require_safe
@never_cache
def join_table(request: HttpRequest, code: str) -> HttpResponse:
    try:
        with limits.CODES.guess(limits.address_of(request)) as guess:
            table = Table.objects.filter(code=tidy_code(code)).first()
            guess.right = table is not None
    except limits.TooManyTries as refusal:
        return _lobby_page(request, 429, code=code, code_problem=str(refusal))
    if table is None:
        problem = "No table has that code. Check it with whoever opened the table."
        return _lobby_page(request, 404, code=code, code_problem=problem)
    return redirect(table)


@require_POST
def open_table(request: HttpRequest, slug: str) -> HttpResponse:
    if not isinstance(request.user, User):
        # Back to the lobby afterwards, as this address takes only a POST.
        return redirect_to_login(reverse("games"))
    rules, against = _game(slug), request.POST.get("against")
    bot = rules.bot(against) if against else None
    token = "".join(filter(str.isalnum, request.POST.get("token", "")))[:32]
    opening = f"{token} {slug} {bot.key if bot else ''}" if token else ""
    try:
        return redirect(seating.open_table(request.user, rules, opening, bot))
    except IllegalMove as refusal:
        return _lobby_page(request, 422, problem=str(refusal))


@require_safe
def print_deck(request: HttpRequest, slug: str) -> HttpResponse:
    rules = _game(slug)
    try:
        faces = rules.faces()
    except IllegalMove as refusal:
        return _lobby_page(request, problem=str(refusal))
    return render(request, "tabletop/deck_print.html", {"rules": rules, "faces": faces})


def _game(slug: str) -> CardGame[Any, Any, Any]:
    if slug not in GAMES:
        raise Http404
    return GAMES[slug]


def _lobby_page(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    person = Person.asking(request)
    visits = [Visit(table, person) for table in tables_of(person)[:GAMES_LISTED]]
    visits.sort(key=lambda visit: visit.table.is_over)
    unfinished = [visit for visit in visits if not visit.table.is_over]
    context |= {
        "games": GAMES.values(),
        "visits": visits,
        "latest_unfinished": unfinished[:1],
        "token": new_token(),
    }
    return render(request, "tabletop/lobby.html", context, status=status)
