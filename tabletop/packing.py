"""Storing a game's states small. Most of a state never changes, so each is deflated against the first.

A packed state is "z:<game id>:<checksum of that first state>:<base64>". Any other is plain JSON.
"""

import base64
import zlib

PREFIX = "z:"


def pack(state: str, game_id: int, first_state: str) -> str:
    dictionary = first_state.encode()
    compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=dictionary)
    packed = base64.b64encode(compressor.compress(state.encode()) + compressor.flush()).decode()
    return f"{PREFIX}{game_id}:{zlib.crc32(dictionary):x}:{packed}"


def unpack(packed: str, dictionary: bytes) -> str:
    return zlib.decompressobj(-zlib.MAX_WBITS, dictionary).decompress(base64.b64decode(packed)).decode()
