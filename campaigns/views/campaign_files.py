from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.exporting import export_campaign
from campaigns.file_format import EXTENSION, CampaignFileError
from campaigns.importing import free_title, import_campaign, namesake_of
from campaigns.limits import MAX_FILE_MEGABYTES
from campaigns.matching import match_with_site
from campaigns.models import Campaign
from campaigns.reading import read_campaign
from workshops.access import facilitator
from workshops.downloads import download


@login_required
def campaign_export(request: HttpRequest, workshop_id: int) -> HttpResponse:
    workshop = facilitator(request, workshop_id).workshop
    try:
        data = export_campaign(workshop)
    except CampaignFileError as fault:
        messages.error(request, f"This workshop cannot be exported. {fault}")
        return redirect("campaign", workshop.pk)
    return download(workshop.name[:50], EXTENSION.lstrip("."), data, "application/octet-stream")


@login_required
def campaign_import(request: HttpRequest) -> HttpResponse:
    """The browser sends the file for the preview and again to import it, so nothing waits on the server."""
    if not request.user.is_staff:
        raise PermissionDenied("Only an admin can import a campaign, since it adds classes and foes for all.")
    context: dict[str, Any] = {"limit": MAX_FILE_MEGABYTES, "campaigns": Campaign.objects.defer("topics")}
    if request.method == "POST":
        context |= _preview_or_import(request)
    return render(request, "campaigns/campaign_import.html", context)


def _preview_or_import(request: HttpRequest) -> dict[str, Any]:
    if "file" not in request.FILES:
        return {"fault": "Choose a campaign file first."}
    try:
        file = read_campaign(request.FILES["file"])  # type: ignore[arg-type]
    except CampaignFileError as fault:
        return {"fault": str(fault)}
    if earlier := Campaign.objects.filter(digest=file.digest).first():
        # A second click on Import finds what the first one added.
        return {"imported": earlier, "was_here": request.POST.get("confirm") != file.digest}
    matches = match_with_site(file)
    clashes = [match for match in matches if match.is_clash]
    choices = {clash.field: request.POST.get(clash.field) for clash in clashes}
    # Another file, or a clash that has arisen since, has not been previewed yet.
    if request.POST.get("confirm") == file.digest and all(choices.values()):
        copies = {field for field, choice in choices.items() if choice == "copy"}
        return {"imported": import_campaign(file, copies, replace=request.POST.get("earlier") == "replace")}
    return {
        "file": file,
        "namesake": namesake_of(file),
        "free_title": free_title(file),
        "clashes": clashes,
        "new": [match for match in matches if match.own is None and match.outline],
        "same": [match for match in matches if match.is_same and match.outline],
    }
