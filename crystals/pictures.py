"""Pictures among the attachments: which can be shown, and leaving out where they were taken."""

import io
import threading
import warnings
from typing import IO

from PIL import ExifTags, Image

from crystals import limits

# The largest picture unpacks to 240 MB, so a room full of uploads takes turns.
DECODING = threading.Lock()


def for_showing(upload: IO[bytes]) -> tuple[str, IO[bytes]]:
    """The media type and the content to keep. What is no picture has no type, and is kept as it came.

    It is judged from the file's content, never from its name.
    """
    try:
        with (
            DECODING,
            warnings.catch_warnings(action="ignore"),
            Image.open(upload, formats=["JPEG", "PNG", "GIF", "WEBP"]) as picture,
        ):
            if picture.width * picture.height > limits.PICTURE_PIXELS:
                return "", upload
            # Many phones' photographs are JPEGs with a second frame, which Pillow calls MPO.
            kind = "JPEG" if picture.format == "MPO" else picture.format or ""
            is_still = kind == "JPEG" or not getattr(picture, "is_animated", False)
            is_tagged = bool(picture.getexif()) or "xmp" in picture.info
            return Image.MIME[kind], _untagged(picture, kind) if is_tagged and is_still else upload
    except Exception:  # Pillow's decoders report damage with many unrelated exception types.
        return "", upload
    finally:
        upload.seek(0)


def _untagged(picture: Image.Image, kind: str) -> IO[bytes]:
    """At full size, and keeping only what decides how it looks."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = picture.getexif().get(ExifTags.Base.Orientation, 1)
    picture.load()
    looks = {key: picture.info[key] for key in ("icc_profile", "transparency") if key in picture.info}
    # Pillow writes some of what it read unless it is gone from here.
    picture.info.clear()
    content = io.BytesIO()
    picture.save(content, kind, quality=90, exif=exif, **looks)
    content.seek(0)
    return content
