"""A battle's pages: the console, the phone, the recap and the log, and the list of them all."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from battles.models import Battle
from battles.play.current import running_battles
from battles.play.log import entries
from battles.play.practice import start_practice
from battles.screens import console, feeds, phone
from battles.screens.board import Board, viewer_of
from battles.screens.recap import recap_context
from battles.views.battle_access import board_or_404, go_to_page, visit_to
from characters.heroes import hero_of
from workshops.access import member
from workshops.models import Membership

BATTLES_A_PAGE = 30


@login_required
def battle_list(request: HttpRequest, workshop_id: int) -> HttpResponse:
    membership = member(request, workshop_id)
    workshop = membership.workshop
    past = workshop.battles.exclude(closed_at=None).select_related("session__topic")
    past = past.annotate(hero_count=Count("heroes")).order_by("-id")
    context = {
        "workshop": workshop,
        "running": running_battles(membership),
        "past": Paginator(past, BATTLES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "battles/battle_list.html", context)


@login_required
def battle(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    if not Battle.objects.filter(pk=battle_id).exists():
        # A screen that was open on a battle when it was thrown away reloads to here.
        member(request, workshop_id)
        messages.info(request, "That battle is no longer here.")
        return redirect("battle_list", workshop_id)
    visit = visit_to(request, workshop_id, battle_id)
    board = board_or_404(visit.battle)
    if visit.battle.closed_at:
        return _recap(request, visit.membership, board)
    if not visit.at_console:
        return _phone(request, visit.membership, board)
    others = [other for other in running_battles(visit.membership) if other != visit.battle]
    context = console.context(board) | {"workshop": visit.battle.workshop, "others": others}
    return render(request, "battles/console.html", context)


@login_required
def battle_stream(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = visit_to(request, workshop_id, battle_id)
    feed = feeds.CONSOLE if visit.at_console else feeds.PHONES
    return feed.stream(battle_id, viewer_of(visit.membership))


@login_required
def battle_hero(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    visit = visit_to(request, workshop_id, battle_id)
    return HttpResponse(phone.hero_parts(board_or_404(visit.battle), visit.membership))


@login_required
def battle_log(request: HttpRequest, workshop_id: int, battle_id: int) -> HttpResponse:
    fought = visit_to(request, workshop_id, battle_id).battle
    return render(request, "battles/log.html", {"battle": fought, "log": entries(fought)[::-1]})


@login_required
def practice(request: HttpRequest, workshop_id: int) -> HttpResponse:
    membership = member(request, workshop_id)
    if Battle.objects.running().fought_by(membership).exists():
        return redirect(settings.SESSION_PAGE_URL, workshop_id)
    hero = hero_of(membership)
    if hero and request.method == "POST":
        start_practice(hero)
        return go_to_page(request, reverse("practice", args=[workshop_id]))
    if under_way := Battle.objects.filter(practice_of=membership, result="").first():
        return _phone(request, membership, board_or_404(under_way))
    return render(request, "battles/practice.html", {"workshop_id": workshop_id, "hero": hero})


def _phone(request: HttpRequest, membership: Membership, board: Board) -> HttpResponse:
    context = phone.hero_context(board, membership) | {"topic": board.battle.topic}
    return render(request, "battles/phone.html", context)


def _recap(request: HttpRequest, membership: Membership, board: Board) -> HttpResponse:
    context = recap_context(board) | {"topic": board.battle.topic, "others": running_battles(membership)}
    return render(request, "battles/recap.html", context)
