import tempfile

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import GuardedForm
from accounts.signing_in import signed_in_user
from goblin_site.personal_data.deletion import delete_account, duties_of
from goblin_site.personal_data.download import write_archive
from goblin_site.personal_data.reach import places_out_of_reach
from workshops.voided_links import links_at_stake


@never_cache
@login_required
@require_safe
def my_data(request: HttpRequest) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_archive(signed_in_user(request), file)
    file.seek(0)
    return FileResponse(
        file, as_attachment=True, filename="my-goblin-data.zip", content_type="application/zip"
    )


@login_required
def account_delete(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = GuardedForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid() and delete_account(user):
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("account_login")
    archived = user.memberships.facilitators().filter(workshop__archived=True).select_related("workshop")
    running = user.memberships.facilitators().filter(workshop__archived=False).select_related("workshop")
    context = {
        "form": form,
        "duties": duties_of(user),
        "archived": archived,
        "links_at_stake": [links_at_stake(place) for place in running],
        "out_of_reach": places_out_of_reach(user),
    }
    return render(request, "site/account_delete.html", context, status=422 if form.is_bound else 200)
