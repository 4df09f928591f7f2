"""Pictures for the samples: a grid of pixels that saves itself as a PNG."""

import struct
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "samples"

Color = Sequence[float]
"""Red, green, blue and perhaps alpha, each from 0 to 255."""


def mix(a: Color, b: Color, share: float) -> Color:
    return [x + (y - x) * share for x, y in zip([*a, 255][:4], [*b, 255][:4], strict=True)]


def shade(color: Color, factor: float) -> Color:
    return [*(channel * factor for channel in color[:3]), *color[3:]]


def encode(width: int, height: int, pixel: Callable[[int, int], Color]) -> bytes:
    rows = bytearray()
    for y in range(height):
        rows.append(0)
        for x in range(width):
            rows.extend(min(255, max(0, round(channel))) for channel in [*pixel(x, y), 255][:4])

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def save(name: str, width: int, height: int, pixel: Callable[[int, int], Color]) -> None:
    """Writes samples/NAME, asking `pixel(x, y)` for each colour."""
    path = SAMPLES / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(width, height, pixel))
