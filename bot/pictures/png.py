"""Writing a PNG from bands of rows, so that a band which has not changed need not be drawn again.

Pillow's own encoder cannot join bands, and takes three times as long for the same size.
"""

import struct
from functools import cache
from typing import NamedTuple

from PIL import Image

from bot.pictures.palette import palette_bytes

try:
    from isal import isal_zlib as zlib
except ModuleNotFoundError:
    # Windows on ARM has no isal.
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER = b"\x78\x01"
_LAST_BLOCK = b"\x03\x00"
_ADLER_BASE = 65521


class Band(NamedTuple):
    """Rows as deflate blocks that refer to nothing before them and end on a whole byte."""

    width: int
    height: int
    blocks: bytes
    adler: int


def to_band(canvas: Image.Image) -> Band:
    assert canvas.mode == "P"
    # Each row starts with a zero, for no filter. After the first, that is the padding of the row before.
    padded = canvas.tobytes("raw", "P", canvas.width + 1)
    rows = b"\0" + memoryview(padded)[:-1]
    packer = zlib.compressobj(2, wbits=-zlib.MAX_WBITS)
    blocks = packer.compress(rows) + packer.flush(zlib.Z_FULL_FLUSH)
    return Band(*canvas.size, blocks, zlib.adler32(rows))


def stacked(*bands: Band) -> bytes:
    """A PNG of bands of one width, from top to bottom."""
    size = bands[0].width, sum(band.height for band in bands)
    stream = (_ZLIB_HEADER, *(band.blocks for band in bands), _LAST_BLOCK, _checksum(bands))
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0))
    return b"".join((_SIGNATURE, header, _colours(), _chunk(b"IDAT", *stream), _chunk(b"IEND")))


def to_png(canvas: Image.Image) -> bytes:
    return stacked(to_band(canvas))


def _checksum(bands: tuple[Band, ...]) -> bytes:
    """The Adler-32 of all the rows. Its low half is one plus their sum, and its high half adds those up."""
    low, high = 1, 0
    for band in bands:
        band_high, band_low = divmod(band.adler, 1 << 16)
        high += band_high + (low - 1) * (band.width + 1) * band.height
        low += band_low - 1
    return struct.pack(">HH", high % _ADLER_BASE, low % _ADLER_BASE)


@cache
def _colours() -> bytes:
    return _chunk(b"PLTE", palette_bytes())


def _chunk(kind: bytes, *parts: bytes) -> bytes:
    body = b"".join((kind, *parts))
    return b"".join((struct.pack(">I", len(body) - len(kind)), body, struct.pack(">I", zlib.crc32(body))))
