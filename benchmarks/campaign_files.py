"""What reading a campaign file costs: the starter campaign, and files that unpack to something huge.

python -m benchmarks.campaign_files

Memory is the peak of what Python allocates during the read, by tracemalloc. Time is CPU time, without it.
"""

import io
import json
import zipfile
from functools import partial

from benchmarks.costs import cost_of
from benchmarks.scratch_site import scratch_site

MEGABYTE = 2**20


def archive(chunk: bytes, times: int) -> bytes:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped,
        zipped.open("campaign.json", "w") as part,
    ):
        for _ in range(times):
            part.write(chunk)
    return file.getvalue()


def outcome_of(data: bytes) -> str:
    from campaigns.file_format import CampaignFileError
    from campaigns.reading import read_campaign

    try:
        return f"Read {len(read_campaign(io.BytesIO(data)).contents.topics)} topics."
    except CampaignFileError as fault:
        return str(fault)


def main() -> None:
    with scratch_site():
        from accounts.models import User
        from campaigns.exporting import export_campaign
        from campaigns.starting import start_workshop

        workshop = start_workshop(User.objects.create_user("sample@example.edu", "Sample"), "Sample", "UTC")
        crowded = {"kind": "goblin-campaign", "format": 1, "title": "x", "topics": [{"title": ""}] * 400_000}
        files = {
            "the starter campaign": export_campaign(workshop),
            "1 GB when unpacked": archive(bytes(MEGABYTE), 1024),
            "29 MB when unpacked": archive(bytes(MEGABYTE), 29),
            "400,000 topics": archive(json.dumps(crowded, separators=(",", ":")).encode(), 1),
        }
        for name, data in files.items():
            outcome, seconds, peak = cost_of(partial(outcome_of, data))
            print(f"{name:22} {len(data) / 1024:6.0f} KB {seconds:6.2f} s {peak:5.0f} MB  {outcome}")


if __name__ == "__main__":
    main()
