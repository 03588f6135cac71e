"""Giving a guest their seat back on another phone."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.links import qr_svg, site_url
from tabletop.engine import IllegalMove
from tabletop.steps import StaleStep
from tabletop.tables import seat_links
from tabletop.tables.changes import changing
from tabletop.tables.people import Visit
from tabletop.views.screens import show, visit_table


@require_safe
@never_cache
def offer_seat(request: HttpRequest, key: str, seat_id: int) -> HttpResponse:
    visit = visit_table(request, key)
    seat = get_object_or_404(visit.table.seats, pk=seat_id)
    if not visit.may_move(seat):
        raise PermissionDenied("Only the table's host can move a guest's seat.")
    link = site_url(request, reverse("table_take_seat", args=[key, seat_links.token_for(visit, seat)]))
    context = {"table": visit.table, "visit": visit, "seat": seat, "link": link, "qr": qr_svg(link)}
    return render(request, "tabletop/seat_offer.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def take_seat(request: HttpRequest, key: str, token: str) -> HttpResponse:
    """Opening the link changes nothing, as a chat app opens it to draw a preview."""
    visit = visit_table(request, key)
    try:
        seat = seat_links.seat_offered(visit, token)
        if request.method == "POST":
            with changing(visit.table.pk) as table:
                seat_links.take_seat(Visit(table, visit.person), token)
        elif seat != visit.seat:
            page = render(request, "tabletop/seat_take.html", {"table": visit.table, "seat": seat})
            return visit.person.remember(page)
    except IllegalMove as refusal:
        return show(request, visit, whole_page=True, status=422, problem=str(refusal))
    except StaleStep:
        pass
    return visit.person.remember(redirect(visit.table))
