"""A smaller copy of a picture: upright, in sRGB, and with nothing in it but pixels."""

import io

from PIL import Image, ImageCms, ImageOps

# How many rows of the smaller picture are made at a time.
BAND = 32


def shrunk(picture: Image.Image, side: int) -> bytes:
    """As WebP, at most `side` pixels each way. The caller holds `pictures.DECODING`."""
    picture.draft(None, (2 * side, 2 * side))
    small = _reduced(picture, max(1, max(picture.size) // (2 * side)))
    small.thumbnail((side, side), Image.Resampling.LANCZOS)
    small.info["exif"] = picture.getexif().tobytes()
    return _as_webp(_in_srgb(ImageOps.exif_transpose(small), picture.info.get("icc_profile")))


def _reduced(picture: Image.Image, factor: int) -> Image.Image:
    """Band by band, since Pillow would first copy the whole of a transparent picture."""
    width, height = picture.size
    bands = [
        _plain(picture.crop((0, top, width, min(height, top + BAND * factor)))).reduce(factor)
        for top in range(0, height, BAND * factor)
    ]
    small = Image.new(bands[0].mode, (bands[0].width, sum(band.height for band in bands)))
    for number, band in enumerate(bands):
        small.paste(band, (0, number * BAND))
    return small


def _plain(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Converting sixteen-bit grey directly would clip nearly all of it to white.
        return picture.convert("I").point(lambda value: value / 256).convert("L")
    if picture.has_transparency_data and picture.mode != "RGBA":
        return picture.convert("RGBA")
    return picture.convert("RGB") if picture.mode in ("P", "1") else picture


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """The colour profile goes with the other metadata, so apply it first."""
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if not profile:
        return picture.convert(mode)
    try:
        srgb = ImageCms.createProfile("sRGB")
        converted = ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode)
    except ImageCms.PyCMSError:
        converted = None
    return converted or picture.convert(mode)


def _as_webp(picture: Image.Image) -> bytes:
    pixels_only = Image.frombytes(picture.mode, picture.size, picture.tobytes())
    output = io.BytesIO()
    pixels_only.save(output, "WEBP", quality=85)
    return output.getvalue()
