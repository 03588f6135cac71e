from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from characters.exports import evaluations_table, progress_table, submissions_table
from characters.grid import Row, grid_of
from characters.spreadsheets import Table, as_csv, as_xlsx
from workshops.access import facilitator
from workshops.downloads import download

ROWS_A_PAGE = 300
ORDERS: dict[str, Callable[[Row], Any]] = {
    "name": lambda row: row.membership.name.casefold(),
    "level": lambda row: row.hero.level if row.hero else 0,
}
TABLES = {"progress": progress_table, "submissions": submissions_table, "evaluations": evaluations_table}
FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


@login_required
@require_safe
def progress(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me = facilitator(request, workshop_id)
    grid = grid_of(me.workshop)
    only_behind = request.GET.get("show") == "behind"
    order = request.GET.get("order", "")
    order = order if order in ORDERS else "name"
    rows = sorted(grid.behind if only_behind else grid.rows, key=ORDERS[order])
    context = {
        "workshop": me.workshop,
        "grid": grid,
        "page": Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page")),
        "only_behind": only_behind,
        "order": order,
        "activities": grid.key,
    }
    return render(request, "characters/progress.html", context)


@login_required
@require_safe
def export(request: HttpRequest, workshop_id: int, table: str, extension: str) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    if table not in TABLES or extension not in FORMATS:
        raise Http404
    return spreadsheet_response(TABLES[table](workshop), f"{workshop.name[:50]} {table}", extension)


def spreadsheet_response(table: Table, title: str, extension: str) -> HttpResponse:
    write, content_type = FORMATS[extension]
    return download(f"{title} {timezone.localdate()}", extension, write(table), content_type)
