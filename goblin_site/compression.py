"""Compressing pages and streams, for a room on poor Wi-Fi.

Someone who can put text beside a secret in a compressed answer, and see its size many times over, can guess
the secret. So nothing is compressed that another site asked for, or that lists secret links. Django also pads
each page by a random amount, and masks the form token afresh on each.
"""

import struct
import zlib
from functools import lru_cache

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from tabletop.live.feeds import Subscription
from tabletop.live.hub import PULSE

SECRET_LINKS = {"workshop_people", "workshop_member", "invitation_slips", "issue_pass", "projector_links"}
GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
LAST_BLOCK = b"\x03\0"
# After this many pulses, which is ten quiet minutes, the last board is forgotten.
MOST_PULSES = 40


class CompressPages(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_page = not response.streaming and response.get("Content-Type", "").startswith("text/html")
        is_ours = request.headers.get("Sec-Fetch-Site") not in ("cross-site", "same-site")
        route = request.resolver_match.view_name if request.resolver_match else ""
        if isinstance(response, Subscription) and "gzip" in request.headers.get("Accept-Encoding", ""):
            # The handler sees this, and sends the frames through a GzipStream.
            response["Content-Encoding"] = "gzip"
        elif is_page and is_ours and route not in SECRET_LINKS:
            return super().process_response(request, response)
        return response


class GzipStream:
    """One screen's stream. A board is mostly the one before it, and is sent as its differences from that.

    It refers to nothing earlier, so the screens that are in step share one compression of it.
    """

    def __init__(self) -> None:
        self.checksum = self.size = 0
        # The end of the stream so far: the last board, and the pulses since.
        self.recent: tuple[bytes, ...] = ()

    def add(self, frame: bytes) -> bytes:
        header = b"" if self.size else GZIP_HEADER
        self.checksum, self.size = zlib.crc32(frame, self.checksum), self.size + len(frame)
        packed = deflated(frame, self.recent)
        self.recent = (*self.recent[-MOST_PULSES:], frame) if frame == PULSE else (frame,)
        return header + packed

    def end(self) -> bytes:
        return self.add(b"") + LAST_BLOCK + struct.pack("<II", self.checksum, self.size % 2**32)


@lru_cache(maxsize=64)
def deflated(frame: bytes, after: tuple[bytes, ...]) -> bytes:
    compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=b"".join(after))
    return compressor.compress(frame) + compressor.flush(zlib.Z_SYNC_FLUSH)
