from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.links import qr_svg, site_url
from accounts.views.links import dead_link
from workshops import passes
from workshops.access import member
from workshops.refusals import Refused
from workshops.views.member import fetch_place


@login_required
@require_POST
@never_cache
def issue_pass(request: HttpRequest, workshop_id: int, membership_id: int) -> HttpResponse:
    me, place = fetch_place(request, workshop_id, membership_id)
    try:
        url = site_url(request, passes.issue_pass(place, me))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("workshop_member", workshop_id, membership_id)
    context = {"place": place, "url": url, "qr": qr_svg(url), "days": passes.LINK_LIFETIME.days}
    return render(request, "workshops/issued_pass.html", context)


@never_cache
def use_pass(request: HttpRequest, token: str) -> HttpResponse:
    offered = passes.unused_pass(token)
    if offered is None:
        if passes.held_pass(request):
            return redirect(settings.LOGIN_REDIRECT_URL)
        return dead_link(request, "A pass works once, and not for long. Ask your facilitator for another.")
    if request.method != "POST":
        return render(request, "workshops/use_pass.html", {"place": offered.membership})
    passes.take_pass(request, offered)
    return redirect(settings.WORKSHOP_HOME_URL, offered.membership.workshop_id)


@login_required
def held_pass(request: HttpRequest, workshop_id: int) -> HttpResponse:
    member(request, workshop_id, even_if_archived=True)
    if not getattr(request, "by_pass", False):
        return redirect("account_settings")
    if request.method == "POST":
        logout(request)
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "workshops/held_pass.html")
