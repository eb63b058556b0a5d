"""An event stream in gzip. A page's first message can be 100 KB of markup that repeats itself.

A compressor holds 256 KB, too much to keep for each open page. So every message is a deflate block that stands alone.
The checksum with which a gzip file ends is left out: a browser has acted on each message long before.
"""

import struct
import zlib

from fastapi import Request

WORTH_COMPRESSING = 8_000  # bytes
GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"

_STORED_BLOCK = struct.Struct("<BHH")


def accepts_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def gzip_block(data: bytes) -> bytes:
    """A reader can unpack all of it at once."""
    size = len(data)
    if size < WORTH_COMPRESSING:
        return _STORED_BLOCK.pack(0, size, size ^ 0xFFFF) + data
    compressor = zlib.compressobj(level=4, wbits=-zlib.MAX_WBITS)
    return compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH)
