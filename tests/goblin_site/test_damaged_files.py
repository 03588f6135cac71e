"""Seeded damage to each kind of file that the site reads: it is read, or refused with a reason."""

import io
import random
import re
import shutil
import zipfile

import pytest
import xlsxwriter
from django.core.exceptions import ValidationError
from django.core.management import call_command
from PIL import Image

from campaigns.exporting import export_campaign
from campaigns.file_format import CampaignFileError
from campaigns.reading import read_campaign
from campaigns.starting import start_workshop
from characters.portraits import make_portrait
from goblin_site.backups.archive import BackupError
from goblin_site.backups.restoring import restore_backup
from tests.accounts.factories import UserFactory
from tests.goblin_site.test_backups import RELEASED
from tests.goblin_site.test_generated_input import ROUNDS
from workshops.rosters.reading import read_file
from workshops.rosters.roster import RosterError

pytestmark = pytest.mark.slow

VALUES = [
    b"null",
    b"-1",
    b"9" * 30,
    b'""',
    b'"\\u0000"',
    b"[]",
    b"{}",
    b"true",
    b"1.5",
    b'"' + b"x" * 900 + b'"',
]


def damaged(data, chance):
    """A zip is mostly damaged inside, where its checksums do not give the damage away."""
    if data.startswith(b"PK") and chance.random() < 0.8:
        out = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w") as copy:
            victim = chance.choice(source.namelist())
            for name in source.namelist():
                copy.writestr(
                    name, damaged(source.read(name), chance) if name == victim else source.read(name)
                )
        return out.getvalue()
    values = list(re.finditer(rb'"[^"]*"|\d+', data))
    if values and chance.random() < 0.5:
        value = chance.choice(values)
        return data[: value.start()] + chance.choice(VALUES) + data[value.end() :]
    start = chance.randrange(len(data) + 1)
    noise = chance.randbytes(chance.randint(1, 8))
    return data[:start] + chance.choice([b"", noise + data[start + len(noise) :], data[start // 2 :]])


def refusals(read, original, refusal, count):
    chance, reasons = random.Random(1), []
    for _ in range(count):
        try:
            read(damaged(original, chance))
        except refusal as error:
            reasons.append(str(error))
    return reasons


def workbook():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        book.add_worksheet().write_column(0, 0, ["Email", "one@example.edu", "two@example.edu"])
    return out.getvalue()


def picture(kind):
    out = io.BytesIO()
    Image.linear_gradient("L").resize((24, 24)).convert("RGB").save(out, kind)
    return out.getvalue()


@pytest.mark.parametrize(
    "original",
    [
        b'name,email\n"Sample, One",one@example.edu\n',
        b"Sample <one@example.edu>; two@example.edu",
        workbook(),
    ],
    ids=["csv", "pasted", "xlsx"],
)
def test_rosters(original, record_property):
    record_property("files", 10 * ROUNDS)
    assert refusals(read_file, original, RosterError, 10 * ROUNDS)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_portraits(kind, record_property):
    record_property("files", 5 * ROUNDS)
    assert refusals(lambda data: make_portrait(io.BytesIO(data)), picture(kind), ValidationError, 5 * ROUNDS)


def test_campaign_files(starter_content, record_property):
    original = export_campaign(start_workshop(UserFactory(), "Sample", "UTC"))
    record_property("files", 5 * ROUNDS)
    assert refusals(lambda data: read_campaign(io.BytesIO(data)), original, CampaignFileError, 5 * ROUNDS)


def test_backups(transactional_db, tmp_path, settings, record_property):
    def restore(data):
        (tmp_path / "backup.zip").write_bytes(data)
        restore_backup(tmp_path / "backup.zip")
        # The damage did no harm, so the next needs an empty site again.
        call_command("flush", interactive=False)
        shutil.rmtree(settings.MEDIA_ROOT)

    record_property("files", ROUNDS)
    assert refusals(restore, RELEASED.read_bytes(), BackupError, ROUNDS)
