"""Writes a TrueType file of glyphs whose edges are all straight."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from struct import pack, unpack

from outlines import Ring

EM, ASCENT, DESCENT, X_HEIGHT, CAP_HEIGHT = 1000, 960, -260, 520, 700
MOST_PAIRS = 10920
"""As many as a table of kerning can count the bytes of."""


@dataclass
class Glyph:
    rings: list[Ring]
    advance: int = 0

    def box(self) -> tuple[int, int, int, int]:
        xs, ys = zip(*([point for ring in self.rings for point in ring] or [(0, 0)]), strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def glyph_bytes(glyph: Glyph) -> bytes:
    if not glyph.rings:
        return b""
    points = [point for ring in glyph.rings for point in ring]
    flags, moves = [1] * len(points), b""
    for axis in (0, 1):
        for i, (a, b) in enumerate(pairwise([(0, 0), *points])):
            move = b[axis] - a[axis]
            is_short = 0 < abs(move) < 256
            flags[i] |= (2 * is_short | 16 * (move == 0 or (is_short and move > 0))) << axis
            moves += bytes([abs(move)]) if is_short else pack(">h", move) if move else b""
    ends = [end - 1 for end in accumulate(map(len, glyph.rings))]
    data = pack(f">5h{len(ends)}HH", len(ends), *glyph.box(), *ends, 0) + bytes(flags) + moves
    return data + bytes(-len(data) % 4)


def searchable(count: int, size: int) -> tuple[int, int, int]:
    power = count.bit_length() - 1
    return size << power, power, count * size - (size << power)


def character_map(codes: list[int]) -> bytes:
    starts = [code for code in codes if code - 1 not in codes] + [0xFFFF]
    ends = [code for code in codes if code + 1 not in codes] + [0xFFFF]
    shifts = [(codes.index(start) + 1 - start) % 0x10000 for start in starts[:-1]] + [1]
    words = [2 * len(starts), *searchable(len(starts), 2), *ends, 0, *starts, *shifts, *[0] * len(starts)]
    return pack(f">4HI3H{len(words)}H", 0, 1, 3, 1, 12, 4, 6 + 2 * len(words), 0, *words)


def name_table(names: dict[int, str]) -> bytes:
    records, text = b"", b""
    for number, name in names.items():
        records += pack(">6H", 3, 1, 0x409, number, 2 * len(name), len(text))
        text += name.encode("utf-16-be")
    return pack(">3H", 0, len(names), 6 + len(records)) + records + text


def checksum(data: bytes) -> int:
    return int(sum(unpack(f">{len(data) // 4}I", data))) % 2**32


def encode(family: str, is_bold: bool, missing: Glyph, letters: dict[str, Glyph], pairs: dict[str, int]) -> bytes:
    """`pairs` has the kerning of strings of two characters."""
    order = sorted(letters)
    number = {character: i + 1 for i, character in enumerate(order)}
    glyphs = [missing, *(letters[character] for character in order)]
    shapes, boxes = [glyph_bytes(glyph) for glyph in glyphs], [glyph.box() for glyph in glyphs]
    box = [pick(each[side] for each in boxes) for side, pick in enumerate((min, min, max, max))]
    advances = [glyph.advance for glyph in glyphs]
    least_right = min(advance - each[2] for advance, each in zip(advances, boxes, strict=True))
    most_points = max(sum(map(len, glyph.rings)) for glyph in glyphs)
    style = "Bold" if is_bold else "Regular"
    full_name = f"{family} {style}"
    tables = {
        "OS/2": pack(">HhHHH", 4, sum(advances) // len(advances), 700 if is_bold else 400, 5, 0)
        + pack(">11h10x4I4s", 650, 600, 0, 75, 650, 600, 0, 350, 70, 320, 0, 0x20000207, 0, 0, 0, b"NONE")
        + pack(">3H3h", 0xA0 if is_bold else 0xC0, ord(order[0]), ord(order[-1]), ASCENT, DESCENT, 0)
        + pack(">2H2I2h3H", box[3], -box[1], 0x197, 0, X_HEIGHT, CAP_HEIGHT, 0, 32, 2),
        "cmap": character_map([ord(character) for character in order]),
        "glyf": b"".join(shapes),
        "head": pack(">4I2H16x4h2H3h", 0x10000, 0x10000, 0, 0x5F0F3CF5, 3, EM, *box, is_bold, 8, 2, 1, 0),
        "hhea": pack(">I3hH", 0x10000, ASCENT, DESCENT, 0, max(advances))
        + pack(">4h14xH", box[0], least_right, box[2], 1, len(glyphs)),
        "hmtx": b"".join(pack(">Hh", advance, each[0]) for advance, each in zip(advances, boxes, strict=True)),
        "kern": pack(">9H", 0, 1, 0, 14 + 6 * len(pairs), 1, len(pairs), *searchable(len(pairs), 6))
        + b"".join(pack(">2Hh", number[pair[0]], number[pair[1]], pairs[pair]) for pair in sorted(pairs)),
        "loca": pack(f">{len(shapes) + 1}I", 0, *accumulate(map(len, shapes))),
        "maxp": pack(">I6H16x", 0x10000, len(glyphs), most_points, max(len(each.rings) for each in glyphs), 0, 0, 1),
        "name": name_table(
            {1: family, 2: style, 3: full_name, 4: full_name, 5: "Version 1.0", 6: f"{family}-{style}".replace(" ", "")}
        ),
        "post": pack(">2I2h20x", 0x30000, 0, -120, 70),
    }
    head, body, starts = pack(">I4H", 0x10000, len(tables), *searchable(len(tables), 16)), b"", {}
    for tag, data in tables.items():
        padded, starts[tag] = data + bytes(-len(data) % 4), 12 + 16 * len(tables) + len(body)
        head += pack(">4s3I", tag.encode(), checksum(padded), starts[tag], len(data))
        body += padded
    file = bytearray(head + body)
    file[starts["head"] + 8 : starts["head"] + 12] = pack(">I", (0xB1B0AFBA - checksum(bytes(file))) % 2**32)
    return bytes(file)
