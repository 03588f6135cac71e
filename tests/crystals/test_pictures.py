import io
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from characters.portraits import make_portrait
from crystals import limits
from crystals.pictures import for_showing
from tests.crystals.factories import picture
from workshops.refusals import Refused

# 96 by 64 and on its side, with a location. It is kept as a file because the site cannot write HEIC.
HEIC = Path(__file__).with_name("sample.heic").read_bytes()


def photograph(kind="JPEG", **options):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Private"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Private"}
    content = io.BytesIO()
    Image.new("RGB", (900, 600), "teal").save(content, kind, **{"exif": exif.tobytes()} | options)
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


@pytest.mark.parametrize(
    ("ending", "make", "size"),
    [
        ("HEIC", lambda: HEIC, (64, 96)),
        ("avif", lambda: photograph("AVIF", speed=10), (600, 900)),
        ("tiff", lambda: photograph("TIFF"), (600, 900)),
    ],
)
def test_a_kind_that_not_every_browser_shows_becomes_an_upright_jpeg(writer, ending, make, size):
    sent = make()
    writer.hand_in("challenge", attachment=SimpleUploadedFile(f"board.{ending}", sent))
    kept = writer.get("submission_file", writer.work).getvalue()
    assert b"Private" in sent and b"Private" not in kept
    shown = Image.open(io.BytesIO(kept))
    assert (shown.size, dict(shown.getexif())) == (size, {ExifTags.Base.Orientation: 1})
    assert (writer.work.picture_type, writer.work.attachment_name) == ("image/jpeg", "board.jpg")


def test_a_heic_photograph_can_be_a_portrait():
    portrait = make_portrait(io.BytesIO(HEIC))
    assert Image.open(io.BytesIO(portrait)).size == (64, 96) and b"Private" not in portrait


@pytest.mark.parametrize("sent", [photograph()[:-2000], photograph()[:200], HEIC[:-20]], ids=len)
def test_a_photograph_that_is_cut_short_is_refused_and_the_words_are_kept(writer, sent):
    answer = writer.hand_in("challenge", text="My words", attachment=SimpleUploadedFile("a.jpg", sent))
    assert answer.status_code == 422 and "cut short" in answer.text and "My words" in answer.text
    assert not writer.membership.submissions.exists()


def test_a_picture_too_large_to_clean_is_refused_if_it_has_tags(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 1000)
    with pytest.raises(Refused, match="smaller copy"):
        for_showing(io.BytesIO(photograph()))
    assert for_showing(io.BytesIO(photograph(exif=b"")))[0] == ""


@pytest.mark.parametrize("kind", ["TIFF", "WEBP", "PNG"])
def test_several_frames_are_kept_whole_unless_they_have_a_location(kind):
    frames = {"save_all": True, "append_images": [Image.new("RGB", (900, 600))]}
    with pytest.raises(Refused, match="several pages"):
        for_showing(io.BytesIO(photograph(kind, **frames)))
    plain = photograph(kind, exif=Image.Exif(), **frames)
    assert for_showing(io.BytesIO(plain))[1].read() == plain


def test_a_picture_without_tags_that_is_cut_short_is_kept_as_a_download(writer):
    sent = photograph(exif=b"")[:200]
    assert hand_in_and_fetch(writer, sent) == sent and writer.work.picture_type == ""


def test_another_file_of_the_same_name_is_not_taken_for_a_double_click(writer, guide, cast):
    sent = [photograph(), photograph(), picture().read()]
    files = [SimpleUploadedFile("image.jpg", content) for content in sent]
    assert [writer.hand_in("challenge", attachment=file).status_code for file in files] == [302, 302, 409]
    for content in sent:
        file = SimpleUploadedFile("image.jpg", content)
        guide.post("member_work", writer.membership, cast.topic, "blog", attachment=file)
    assert writer.membership.submissions.filter(activity="blog").count() == 2
