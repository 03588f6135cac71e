import io
import json
import random

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from battles.play.projectors import projector_of
from campaigns.editing import delete_topic
from campaigns.exporting import export_campaign
from campaigns.file_format import CampaignFileError
from campaigns.importing import import_campaign
from campaigns.reading import read_campaign
from campaigns.scenes import make_scene, set_scene
from campaigns.starting import start_workshop
from goblin_site.backups.writing import write_backup
from runner.agenda import ScenePage
from runner.models import Scene
from runner.running import go_to
from tests.accounts.factories import UserFactory
from tests.accounts.visits import signed_in
from tests.campaigns.test_files import parts_of, zipped
from tests.workshops.factories import TopicFactory


def picture(colour="teal", size=(3000, 1500)):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "JPEG")
    return SimpleUploadedFile("hall.jpg", file.getvalue())


@pytest.fixture
def choose(cast, django_capture_on_commit_callbacks):
    client = signed_in(cast.facilitator.user)

    def post(**data):
        with django_capture_on_commit_callbacks(execute=True):
            response = client.post(reverse("topic_scene", args=[cast.workshop.pk, cast.topic.pk]), data)
        cast.topic.refresh_from_db()
        return response

    return post


def test_each_starter_chapter_has_its_own_scene_and_pictures(db):
    topics = start_workshop(UserFactory(), "Spring", "UTC").topics.all()
    assert [topic.backdrop for topic in topics] == ["stable-yard", "fen", "gorge", "practical", "hoard"]
    assert all(topic.story_pictures for topic in topics)


def test_the_projector_shows_an_upload_under_its_own_link(cast, client, choose):
    choose(backdrop="fen", upload=picture())
    go_to(cast.session, ScenePage(Scene.OPENING))
    screen = projector_of(cast.workshop)
    address = reverse("projector_scene", args=[screen.token, cast.topic.pk])
    assert address in client.get(screen.get_absolute_url()).text
    assert Image.open(io.BytesIO(client.get(address).content)).size == (1920, 960)
    assert client.get(reverse("projector_scene", args=[screen.token, TopicFactory().pk])).status_code == 404


def test_an_upload_stays_until_a_drawing_is_chosen_and_then_its_file_goes(cast, choose):
    choose(upload=picture())
    name = cast.topic.backdrop_upload.name
    choose(backdrop="", story_pictures="on")
    assert (cast.topic.backdrop_upload.name, default_storage.exists(name)) == (name, True)
    choose(backdrop="library")
    assert (cast.topic.backdrop, cast.topic.backdrop_upload.name) == ("library", "")
    assert not default_storage.exists(name)


def test_an_upload_is_in_a_backup(transactional_db, tmp_path):
    topic = TopicFactory()
    set_scene(topic, None, make_scene(picture()), story_pictures=False)
    topic.refresh_from_db()
    write_backup(tmp_path / "backup.zip")
    assert any(
        name.endswith(topic.backdrop_upload.name) for name in parts_of((tmp_path / "backup.zip").read_bytes())
    )


def test_a_file_that_is_no_picture_changes_nothing_and_the_choice_is_kept(cast, choose):
    response = choose(backdrop="library", upload=SimpleUploadedFile("hall.svg", b"<svg/>"))
    assert response.status_code == 422 and "not a picture" in response.text
    assert 'value="library" checked' in response.text
    assert cast.topic.backdrop == "greenwood"


def test_even_a_picture_of_pure_noise_is_brought_within_300_kb():
    noise = Image.frombytes("RGB", (1200, 900), random.Random(1).randbytes(1200 * 900 * 3))
    noise.save(file := io.BytesIO(), "BMP")
    assert len(make_scene(file)) <= 300_000


def test_a_scene_travels_in_a_campaign_file_and_outlives_one_copy(
    cast, choose, django_capture_on_commit_callbacks
):
    choose(backdrop="hoard", story_pictures="on")
    choose(upload=picture("navy"), story_pictures="on")
    campaign = import_campaign(read_campaign(io.BytesIO(export_campaign(cast.workshop))), ())
    first, second = (start_workshop(UserFactory(), "Copy", "UTC", campaign=campaign) for _ in range(2))
    with django_capture_on_commit_callbacks(execute=True):
        delete_topic(first.topics.get())
    topic = second.topics.get()
    assert (topic.backdrop, topic.story_pictures) == ("hoard", True)
    assert topic.backdrop_upload.name == campaign.scenes.get().picture.name
    assert Image.open(topic.backdrop_upload).getpixel((9, 9)) == pytest.approx((0, 0, 128), abs=4)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"backdrop": "moon"}, "moon"),
        (
            {"backdrop_upload": "portraits/someone.webp"},
            "has the scene “portraits/someone.webp”, which is not in",
        ),
        ({"backdrop_upload": "campaign.json"}, "has a scene that cannot be used"),
    ],
)
def test_a_file_with_a_scene_that_cannot_be_shown_is_refused(cast, change, message):
    contents = json.loads(parts_of(export_campaign(cast.workshop))["campaign.json"])
    contents["topics"][0] |= change
    with pytest.raises(CampaignFileError, match=message):
        read_campaign(io.BytesIO(zipped({"campaign.json": json.dumps(contents)})))
