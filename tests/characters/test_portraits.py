import io
import random

import pytest
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from PIL import ExifTags, Image, ImageCms

from characters.art import keep_artwork
from characters.portraits import make_portrait
from tests.characters.pictures import saved


def portrait_of(image, format="PNG", **options):
    return Image.open(io.BytesIO(make_portrait(saved(image, format, **options))))


def near(pixel, colour):
    return all(abs(got - wanted) < 20 for got, wanted in zip(pixel, colour, strict=True))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
def test_a_sideways_photo_is_turned_upright_and_resized(format):
    photo = Image.new("RGB", (1000, 500), "blue")
    photo.paste("red", (0, 0, 500, 500))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6

    portrait = portrait_of(photo, format, exif=exif)

    assert portrait.size == (320, 640)
    assert near(portrait.getpixel((160, 100)), (255, 0, 0))
    assert near(portrait.getpixel((160, 540)), (0, 0, 255))


def test_metadata_is_stripped():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "Ada Secret"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Secret place"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo = saved(
        Image.new("RGB", (50, 50)), "JPEG", exif=exif, comment="Secret", xmp=b"Secret", icc_profile=profile
    )
    assert photo.getvalue().count(b"Secret") == 4

    portrait = make_portrait(photo)

    assert b"Secret" not in portrait
    assert not {"exif", "xmp", "icc_profile"} & Image.open(io.BytesIO(portrait)).info.keys()


@pytest.mark.parametrize(
    ("mode", "colour", "format", "expected"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("L", 128, "JPEG", (128, 128, 128)),
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("1", 1, "BMP", (255, 255, 255)),
        ("RGB", (0, 128, 0), "GIF", (0, 128, 0)),
        ("LA", (90, 128), "PNG", (90, 90, 90, 128)),
        ("RGBA", (200, 0, 0, 128), "PNG", (200, 0, 0, 128)),
    ],
)
def test_every_kind_of_picture_keeps_its_colour(mode, colour, format, expected):
    assert near(portrait_of(Image.new(mode, (30, 30), colour), format).getpixel((9, 9)), expected)


def test_a_broken_colour_profile_is_ignored():
    portrait = portrait_of(Image.new("RGB", (30, 30), "red"), "JPEG", icc_profile=b"nonsense")
    assert near(portrait.getpixel((9, 9)), (255, 0, 0))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not a picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (saved(Image.effect_noise((200, 200), 60), "JPEG").read()[:3000], "damaged"),
    ],
    ids=["empty", "svg", "eps", "heic", "cut short"],
)
def test_a_file_that_is_no_picture_is_refused_with_the_reason(content, reason):
    with pytest.raises(ValidationError, match=reason):
        make_portrait(io.BytesIO(content))


def test_the_size_limit_is_15_megabytes():
    largest = saved(Image.new("RGB", (9, 9))).read().ljust(15 * 1024 * 1024, b"\0")
    assert make_portrait(io.BytesIO(largest)).startswith(b"RIFF")
    with pytest.raises(ValidationError, match="15 MB"):
        make_portrait(io.BytesIO(largest + b"\0"))


@pytest.mark.parametrize("size", [(10_000, 6_001), (20_000, 20_000)])
def test_over_60_megapixels_is_refused_from_the_header_alone(size):
    header = bytearray(saved(Image.new("RGB", (1, 1)), "BMP").read())
    header[18:26] = b"".join(side.to_bytes(4, "little") for side in size)
    with pytest.raises(ValidationError, match="60 megapixels"):
        make_portrait(io.BytesIO(header))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF"])
def test_random_damage_gives_a_portrait_or_a_refusal(format):
    chance = random.Random(1)
    whole = saved(Image.radial_gradient("L").resize((24, 24)).convert("RGB"), format).read()
    for _ in range(25):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        try:
            assert make_portrait(io.BytesIO(damaged)).startswith(b"RIFF")
        except ValidationError as refusal:
            assert refusal.message.startswith("That ")


def test_artwork_that_is_kept_twice_at_once_has_one_name_and_one_file(monkeypatch):
    name, exists, missed = keep_artwork(b"picture"), default_storage.exists, [False]
    monkeypatch.setattr(default_storage, "exists", lambda path: missed.pop() if missed else exists(path))
    assert keep_artwork(b"picture") == name
    assert len(default_storage.listdir("artwork")[1]) == 1
