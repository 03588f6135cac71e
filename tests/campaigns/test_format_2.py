"""format-2.goblin was written by the second release. It must always import, so it is never made again."""

from pathlib import Path

from django.core.files.storage import default_storage

from campaigns.exporting import export_campaign
from campaigns.importing import import_campaign
from campaigns.starting import start_workshop
from tests.accounts.factories import UserFactory
from tests.campaigns.test_files import parts_of, read
from tests.kept import lost

FORMAT_2 = (Path(__file__).parent / "format-2.goblin").read_bytes()


def test_a_format_2_file_becomes_a_workshop_that_exports_all_that_the_file_said(db):
    campaign = import_campaign(read(FORMAT_2), ())
    workshop = start_workshop(UserFactory(), campaign.title, "UTC", campaign=campaign)
    topic = workshop.topics.last()
    assert default_storage.exists(str(topic.backdrop_upload))
    assert len({twist["kind"] for twist in topic.encounters.get().twists}) == 11
    stored = parts_of(FORMAT_2)["campaign.json"].decode()
    pictures = ["$.topics[1].backdrop_upload", "$.foes.margin-moth.portrait"]
    differences = lost(stored, read(export_campaign(workshop)).contents)
    assert set(differences) - {"$.format", *pictures} == set(), "a site names its own pictures"
