"""Turn an uploaded picture into a portrait: upright, small, and with nothing in it but pixels."""

import io
from typing import IO

from django.core.exceptions import ValidationError
from PIL import Image, UnidentifiedImageError

from crystals.pictures import DECODING, format_of
from crystals.shrinking import shrunk

MAX_MEGABYTES = 15
MAX_MEGAPIXELS = 60
SIDE = 640
# Pillow knows some forty formats, and hands one of them (EPS) to another program.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP", "TIFF")
ADVICE = (
    f"A JPEG, PNG, HEIC, WebP or GIF picture of up to {MAX_MEGABYTES} MB and {MAX_MEGAPIXELS} megapixels."
)


def make_portrait(upload: IO[bytes], side: int = SIDE) -> bytes:
    """The picture as WebP, at most `side` pixels each way. Raises ValidationError with the reason."""
    size = upload.seek(0, io.SEEK_END)
    if size > MAX_MEGABYTES * 1024 * 1024:
        raise ValidationError(f"That file is over the limit of {MAX_MEGABYTES} MB. Choose a smaller picture.")
    upload.seek(0)
    too_many_pixels = ValidationError(
        f"That picture is over the limit of {MAX_MEGAPIXELS} megapixels. Choose a smaller one."
    )
    try:
        with DECODING, Image.open(upload, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_many_pixels
            return shrunk(picture, side)
    except ValidationError:
        raise
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except UnidentifiedImageError:
        raise ValidationError(_why_unreadable(upload)) from None
    except Exception as error:  # Pillow's decoders report damage with many unrelated exception types.
        raise ValidationError(
            "That picture is damaged or cut short. Save it again, or use another."
        ) from error


def _why_unreadable(upload: IO[bytes]) -> str:
    if format_of(upload) == "HEIF":
        return "That HEIC photo is damaged or cut short. Send it again, or export it as a JPEG."
    return "That file is not a picture that this site can read. Choose a JPEG, PNG, HEIC, WebP or GIF."
