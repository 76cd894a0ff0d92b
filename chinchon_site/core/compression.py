"""Compresses pages without giving their secrets away.

The size of a compressed page tells whether a text that somebody else chose, such as a rival's
name, repeats a secret in it (the BREACH attack). So a secret is never compressed: a page is sent
whole, unless it is made for nobody in particular or its template marks every secret in it.
"""

import struct
import zlib

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

# Templates put it before and after a secret. A user's text cannot hold it, since that is escaped.
MARK = b"<!--secret-->"
GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
LAST_BLOCK = b"\x03\0"


def compressed(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    patch_vary_headers(response, ["Accept-Encoding"])
    accepted = "gzip" in request.headers.get("Accept-Encoding", "")
    if accepted and not response.has_header("Content-Encoding"):
        response.content = _gzip(response.content)
        response["Content-Encoding"] = "gzip"
        response["Content-Length"] = len(response.content)
    return response


def _gzip(page: bytes) -> bytes:
    parts = page.split(MARK)
    blocks = []
    for index, part in enumerate(parts):
        level = zlib.Z_NO_COMPRESSION if index % 2 else zlib.Z_DEFAULT_COMPRESSION
        # Each part has a compressor of its own, which knows nothing of the others.
        compressor = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
        blocks.append(compressor.compress(part) + compressor.flush(zlib.Z_SYNC_FLUSH))
    whole = b"".join(parts)
    check = struct.pack("<II", zlib.crc32(whole), len(whole))
    return b"".join([GZIP_HEADER, *blocks, LAST_BLOCK, check])
