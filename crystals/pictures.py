"""Pictures among the attachments: which can be shown, and leaving out where they were taken."""

import io
import mimetypes
import re
import threading
import warnings
from itertools import islice
from pathlib import PurePosixPath
from typing import IO

from pi_heif import register_heif_opener  # type: ignore[import-untyped]
from PIL import ExifTags, Image, ImageOps, ImageSequence

from crystals import limits
from workshops.refusals import Refused

# pi-heif only decodes, and its libraries are LGPL. The wheels of pillow-heif add an encoder under the GPL.
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.init()
# The C library gives a block of this size back to the system as soon as it is freed, and keeps smaller ones.
Image.core.set_block_size(64 * 2**20)

# The largest picture unpacks to 240 MB, so a room full of uploads takes turns.
DECODING = threading.Lock()
_SHOWN = ("JPEG", "PNG", "GIF", "WEBP")
# Not every browser shows these, so they are kept as JPEG or PNG.
_CONVERTED = ("HEIF", "AVIF", "TIFF")
# How the formats that are shown mark their Exif, XMP and IPTC blocks, wherever in the file those are.
_TAGS = re.compile(rb"Exif\0|eXIf|EXIF|ns\.adobe\.com|com\.adobe\.xmp|Raw profile type|Photoshop 3\.0")
_MOST_FRAMES = 500
_DAMAGED = (
    "That picture is damaged or cut short, so the place where it was taken cannot be removed from it. "
    "Save it again, or send another."
)
_TOO_LARGE = (
    f"That picture is over {limits.PICTURE_PIXELS // 1_000_000} megapixels, so the place where it was taken "
    "cannot be removed from it. Send a smaller copy."
)
_NOT_PLAIN = (
    "The place where that picture was taken cannot be removed from a raw photo, an animation or a file of "
    "several pages. Send it as a JPEG."
)


def format_of(upload: IO[bytes]) -> str | None:
    """What the file's first bytes say that it is, though the rest may be damaged."""
    upload.seek(0)
    start = upload.read(16)
    upload.seek(0)
    tests = {kind: Image.OPEN[kind][1] for kind in (*_SHOWN, *_CONVERTED)}
    return next((kind for kind, accepts in tests.items() if accepts and accepts(start)), None)


def for_showing(upload: IO[bytes]) -> tuple[str, IO[bytes]]:
    """The media type and the content to keep. What is no picture has no type, and is kept as it came.

    It is judged from the file's content, never from its name. A picture that may say where it was taken,
    and cannot be cleaned, is refused.
    """
    kind = format_of(upload)
    if kind is None:
        return "", upload
    is_tagged = kind in _CONVERTED or bool(_TAGS.search(upload.read()))
    try:
        with (
            DECODING,
            warnings.catch_warnings(action="ignore"),
            Image.open(upload, formats=[*_SHOWN, *_CONVERTED]) as picture,
        ):
            if picture.width * picture.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            if is_tagged and _is_one_picture(picture, kind):
                return _untagged(picture, kind)
            if is_tagged and _has_location(picture):
                raise Refused(_NOT_PLAIN)
            return Image.MIME[kind] if kind in _SHOWN else "", upload
    except Refused:
        raise
    except Exception as error:  # Pillow's decoders report damage with many unrelated exception types.
        if is_tagged:
            too_large = isinstance(error, Image.DecompressionBombError)
            raise Refused(_TOO_LARGE if too_large else _DAMAGED) from error
        return "", upload
    finally:
        upload.seek(0)


def name_for(name: str, media_type: str) -> str:
    """A picture that was converted takes its new kind's ending, so that it opens once it is downloaded."""
    path = PurePosixPath(name)
    if media_type and path.suffix.lower() in (".heic", ".heif", ".hif", ".avif", ".tif", ".tiff"):
        return path.stem + (mimetypes.guess_extension(media_type) or path.suffix)
    return name


def _is_one_picture(picture: Image.Image, kind: str) -> bool:
    """A phone's JPEG or HEIC often has further frames, which only help to draw the first."""
    # A raw photo is a TIFF of which Pillow sees only the thumbnail.
    if kind == "TIFF" and ExifTags.Base.SubIFDs in picture.getexif():
        return False
    return kind in ("JPEG", "HEIF") or not getattr(picture, "is_animated", False)


def _has_location(picture: Image.Image) -> bool:
    # Only a TIFF has tags for each page.
    pages = ImageSequence.Iterator(picture) if picture.format == "TIFF" else iter([picture])
    for page in islice(pages, _MOST_FRAMES):
        if ExifTags.IFD.GPSInfo in page.getexif() or "GPSL" in str(page.info.get("xmp")):
            return True
    return next(pages, None) is not None


def _untagged(picture: Image.Image, kind: str) -> tuple[str, IO[bytes]]:
    """At full size, and keeping only what decides how it looks."""
    picture.load()
    if kind in _CONVERTED:
        ImageOps.exif_transpose(picture, in_place=True)
        kind = "JPEG" if picture.mode in ("RGB", "L", "CMYK") else "PNG"
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = picture.getexif().get(ExifTags.Base.Orientation, 1)
    looks = {
        key: picture.info[key] for key in ("icc_profile", "transparency") if picture.info.get(key) is not None
    }
    # Pillow writes some of what it read unless it is gone from here.
    picture.info.clear()
    content = io.BytesIO()
    picture.save(content, kind, quality=90, exif=exif, **looks)
    content.seek(0)
    return Image.MIME[kind], content
