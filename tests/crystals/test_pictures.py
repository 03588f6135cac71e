import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from tests.crystals.factories import picture


def photograph(kind="JPEG", **options):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Private"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Private"}
    content = io.BytesIO()
    Image.new("RGB", (900, 600), "teal").save(content, kind, **{"exif": exif} | options)
    return content.getvalue()


def hand_in_and_fetch(writer, content):
    writer.hand_in("challenge", attachment=SimpleUploadedFile("image.jpg", content))
    return writer.get("submission_file", writer.work).getvalue()


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {"xmp": b"Private", "comment": "Private"}),
        ("MPO", {"save_all": True, "append_images": [Image.new("RGB", (9, 6))]}),
        ("PNG", {}),
        ("WEBP", {"xmp": b"Private"}),
    ],
)
def test_a_photograph_keeps_its_size_and_its_way_up_but_not_where_it_was_taken(writer, kind, options):
    sent = photograph(kind, **options)
    kept = hand_in_and_fetch(writer, sent)
    assert b"Private" in sent and b"Private" not in kept
    shown = Image.open(io.BytesIO(kept))
    assert (shown.size, dict(shown.getexif())) == ((900, 600), {ExifTags.Base.Orientation: 6})
    assert writer.work.picture_type == Image.MIME[shown.format]


def test_a_photograph_that_is_cut_short_is_kept_as_a_download(writer):
    sent = photograph()[:-2000]
    assert hand_in_and_fetch(writer, sent) == sent and writer.work.picture_type == ""


def test_another_file_of_the_same_name_is_not_taken_for_a_double_click(writer, guide, cast):
    sent = [photograph(), photograph(), picture().read()]
    files = [SimpleUploadedFile("image.jpg", content) for content in sent]
    assert [writer.hand_in("challenge", attachment=file).status_code for file in files] == [302, 302, 409]
    for content in sent:
        file = SimpleUploadedFile("image.jpg", content)
        guide.post("member_work", writer.membership, cast.topic, "blog", attachment=file)
    assert writer.membership.submissions.filter(activity="blog").count() == 2
