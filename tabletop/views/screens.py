"""A table's pages. Whoever has its address may watch."""

import threading
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.links import qr_svg, site_url
from tabletop.models import Table
from tabletop.tables.changes import TABLES, screen_version, see_host
from tabletop.tables.people import Person, Visit
from tabletop.tables.screen import screen_context
from tabletop.views.lobby import no_such_table

DRAWING_FOR_WATCHERS = threading.Lock()


def visit_table(request: HttpRequest, key: str) -> Visit:
    return Visit(get_object_or_404(Table, key=key), Person.asking(request))


def show(
    request: HttpRequest, visit: Visit, *, whole_page: bool, status: int = 200, **extra: Any
) -> HttpResponse:
    link = site_url(request, reverse("table_join", args=[visit.table.code]))
    context = screen_context(visit) | {"link": link, **extra}
    if visit.table.is_waiting:
        context["qr"] = qr_svg(link)
    template = "tabletop/table.html" if whole_page else "tabletop/_table.html"
    return render(request, template, context, status=status)


@require_safe
@never_cache
def table(request: HttpRequest, key: str, whole_page: bool = True) -> HttpResponse:
    if whole_page and not Table.objects.filter(key=key).exists():
        return no_such_table(request)
    visit = visit_table(request, key)
    if whole_page:
        see_host(visit)
        return visit.person.remember(show(request, visit, whole_page=True))
    if visit.takes_part or visit.table.is_waiting:
        return show(request, visit, whole_page=False)
    return _watchers_board(request, visit)


def _watchers_board(request: HttpRequest, visit: Visit) -> HttpResponse:
    """It is the same for everyone who only watches, so a roomful of them costs one drawing."""
    name = f"board:{visit.table.key}:{screen_version(visit.table)}:{request.get_host()}"
    with DRAWING_FOR_WATCHERS:
        return HttpResponse(
            cache.get_or_set(name, lambda: show(request, visit, whole_page=False).content, 30)
        )


@require_safe
@never_cache
def projector(request: HttpRequest, key: str, whole_page: bool = True) -> HttpResponse:
    """Always a watcher's view, even on the laptop of someone who holds a seat."""
    visit = visit_table(request, key)
    if whole_page:
        see_host(visit)
    nobody = Visit(visit.table, Person(None))
    return show(request, nobody, whole_page=whole_page, on_projector=True, hosts_projector=visit.is_host)


@require_safe
def stream(request: HttpRequest, key: str) -> HttpResponse:
    return TABLES.stream(get_object_or_404(Table, key=key).pk)
