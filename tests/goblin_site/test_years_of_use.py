"""What keeps an old site small."""

import io
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection
from django.db.models.functions import Length
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from crystals import attachments
from goblin_site.housekeeping import tidy
from goblin_site.preparation import only_server
from tabletop import steps
from tabletop.models import Game, Step, Table
from tests.crystals.factories import SubmissionFactory
from tests.tabletop.specimens import all_specimens, random_game


@pytest.mark.parametrize("specimen", all_specimens(), ids=lambda specimen: specimen.engine.name)
def test_states_are_stored_small_and_read_back_whole(db, specimen):
    engine, (first, *later) = specimen.engine, [state for state, _ in random_game(specimen, 1)]
    step = steps.latest(steps.begin(engine, first).pk)
    for state in later:
        step = steps.append(engine, step, "sample", state, [])
    stored, written = Step.objects.order_by("number"), [engine.dump_state(state) for state in (first, *later)]
    assert list(stored.values_list("state", flat=True)) == written
    assert 5 * sum(stored.values_list(Length("state"), flat=True)) < sum(map(len, written))


def test_expired_sign_ins_and_tables_that_never_dealt_are_cleared(db):
    now, long_ago = timezone.now(), timezone.now() - timedelta(days=31)
    for key, expires in (("expired", long_ago), ("current", now + timedelta(days=1))):
        Session.objects.create(session_key=key, expire_date=expires)
    Table.objects.create(kind="rush", changed_at=long_ago)
    kept = {
        Table.objects.create(kind="rush"),
        Table.objects.create(kind="rush", changed_at=long_ago, game=Game.objects.create(kind="rush")),
    }
    tidy()
    assert set(Table.objects.all()) == kept and Session.objects.get().session_key == "current"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Servers on PostgreSQL hear each other")
def test_a_second_server_on_one_folder_is_refused_until_the_first_has_stopped():
    with only_server(), pytest.raises(CommandError, match="already serving"), only_server():
        pass
    with only_server():
        pass


def test_a_photo_is_shown_at_screen_size_and_that_copy_goes_with_it(
    client, cast, django_capture_on_commit_callbacks
):
    photo, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.effect_noise((2800, 1400), 30).convert("RGB").save(photo, "JPEG", exif=exif)
    name = default_storage.save("attachments/sample", ContentFile(photo.getvalue()))
    work = SubmissionFactory(
        membership=cast.participant, topic=cast.topic, attachment=name, picture_type="image/jpeg"
    )
    client.force_login(cast.participant.user)
    url = reverse("submission_picture", args=[cast.workshop.pk, work.pk])
    shown = client.get(url)
    assert Image.open(io.BytesIO(shown.getvalue())).size == (700, 1400)
    assert client.get(url, headers={"If-None-Match": shown["ETag"]}).status_code == 304
    with django_capture_on_commit_callbacks(execute=True):
        attachments.delete_on_commit(work)
    assert default_storage.listdir("attachments") == ([], [])
