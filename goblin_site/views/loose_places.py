"""For admins: places that no account leads to, whose holders cannot download or delete them."""

import tempfile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.signing_in import signed_in_user
from goblin_site.personal_data.deletion import erase_loose_place
from goblin_site.personal_data.download import write_place_archive
from goblin_site.views.merging import choose_and_merge
from workshops.models import Membership, MembershipQuerySet

PLACES_A_PAGE = 50


def _loose_places(request: HttpRequest) -> MembershipQuerySet:
    if not signed_in_user(request).is_staff:
        raise PermissionDenied("Only this site's admins can do that.")
    return Membership.objects.restorable().filter(user=None).select_related("workshop", "invitation")


@login_required
@require_safe
def loose_places(request: HttpRequest) -> HttpResponse:
    places, sought = _loose_places(request), request.GET.get("q", "").strip()
    if sought:
        places = places.filter(name__icontains=sought) | places.filter(invitation__email__icontains=sought)
    else:
        places = places.cut_off()
    places = places.annotate(work=Count("submissions"), hero=F("character__name")).order_by("name", "id")
    page = Paginator(places, PLACES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "site/loose_places.html", {"page": page, "sought": sought})


@never_cache
@login_required
@require_safe
def loose_place_data(request: HttpRequest, membership_id: int) -> FileResponse:
    place = get_object_or_404(_loose_places(request), pk=membership_id)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_place_archive(place, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="goblin-data.zip", content_type="application/zip")


@login_required
def loose_place_merge(request: HttpRequest, membership_id: int) -> HttpResponse:
    place = _loose_places(request).filter(pk=membership_id).first()
    return choose_and_merge(request, place, reverse("loose_places")) if place else redirect("loose_places")


@login_required
@require_POST
def loose_place_erase(request: HttpRequest, membership_id: int) -> HttpResponse:
    place = _loose_places(request).filter(pk=membership_id).first()
    if place and erase_loose_place(place):
        messages.success(request, "The name, work and portrait are erased.")
    else:
        messages.info(request, "That place has been erased already, or now has an account.")
    return redirect("loose_places")
