"""Makes Chamfer Sans, in data/fonts, from the strokes in font_letters.py.

Games' layouts and replays rest on its widths and kerning, so a released file never changes: a new one gets a new name.
"""

import math
import re
import unicodedata
from dataclasses import dataclass, replace
from operator import add
from pathlib import Path

import font_letters as letters
from outlines import Point, Ring, crossings, heading, stroke, trim, union
from truetype import CAP_HEIGHT, MOST_PAIRS, X_HEIGHT, Glyph, encode

FONTS = Path(__file__).resolve().parents[2] / "data" / "fonts"
BANDS = range(-190, 950, 40)
"""The heights at which the room beside a letter is measured."""
ACCENTED = [*range(0xC0, 0x17F), 0x1A0, 0x1A1, 0x1AF, 0x1B0, *range(0x218, 0x21C), *range(0x400, 0x460)]
VIETNAMESE = range(0x1EA0, 0x1EFA)


@dataclass(frozen=True)
class Pen:
    stem: float
    bar: float
    wide: float = 1
    tall: float = 1
    cut: float = 115
    """Of a corner that does not say."""
    cut_scale: float = 1
    lines: tuple[float, ...] = (0, CAP_HEIGHT)
    """The heights that strokes lie against: the one at 0 and those below from above, the others from below."""

    def middle(self, y: float) -> float:
        """Where the middle of a stroke goes whose height is given as `y`."""
        y *= self.tall
        shifts = [self.bar / 2 if line <= 0 else -self.bar / 2 for line in self.lines]
        for i in range(1, len(self.lines)):
            if y < self.lines[i]:
                share = max((y - self.lines[i - 1]) / (self.lines[i] - self.lines[i - 1]), 0)
                return y + shifts[i - 1] + (shifts[i] - shifts[i - 1]) * share
        return y + (shifts[-1] if shifts else 0)


def along(point: Point, way: Point, length: float) -> Point:
    return point[0] + way[0] * length, point[1] + way[1] * length


def quads_of(words: list[str], pen: Pen) -> list[list[Point]]:
    thin = 0.8 if "~" in words else 1
    half, is_closed = (pen.stem * thin / 2, pen.bar * thin / 2), "z" in words
    given = re.findall(r"(-?\d+),(-?\d+)(\S*)", " ".join(words))
    corners = [(int(x) * pen.wide, pen.middle(int(y))) for x, y, _ in given]
    if len(corners) == 1:
        (x, y), reach = corners[0], pen.stem * 0.5 + 8
        return [[(x - reach, y - reach), (x - reach, y + reach), (x + reach, y + reach), (x + reach, y - reach)]]

    points = []
    for i, (corner, (_, _, note)) in enumerate(zip(corners, given, strict=True)):
        if not note.startswith("c"):
            points.append(corner)
            continue
        others = corners[i - 1], corners[(i + 1) % len(corners)]
        cut = min(float(note[1:] or pen.cut) * pen.cut_scale, *(math.dist(corner, other) - 1 for other in others))
        points += [along(corner, heading(corner, other), cut) for other in others]

    level_cuts = []
    for end, inner in () if is_closed else ((0, 1), (-1, -2)):
        way, note = heading(points[inner], points[end]), given[end][2]
        if note == "" and way[0] and way[1]:
            side = math.copysign(1, way[1])
            level = points[end][1] + (side * pen.bar / 2 if pen.lines else 0)
            points[end] = points[end][0], level
            level_cuts.append((end, inner, level, side))
        elif note == "":
            points[end] = along(points[end], way, half[1] / thin if way[1] else half[0])
        elif note == "s":
            points[end] = along(points[end], way, half[0] / 2)
    for end, inner, _, _ in level_cuts:
        points[end] = along(points[end], heading(points[inner], points[end]), pen.stem)
    quads = stroke(points, is_closed, half)
    for end, _, level, side in level_cuts:
        quads[end] = trim(quads[end], 1, level, side)
    return quads


def draw(strokes: str, pen: Pen) -> list[Ring]:
    quads = [quad for line in strokes.split("|") for quad in quads_of(line.split(), pen)]
    if pen.lines and "s" not in strokes:
        # So that a slanting stroke does not stand out beside the stem that it meets.
        xs = [int(x) * pen.wide for x in re.findall(r"(-?\d+),", strokes)]
        reach = pen.stem / 2 + 8
        quads = [trim(trim(quad, 0, min(xs) - reach, -1), 0, max(xs) + reach, 1) for quad in quads]
    return union([[(round(x + 1e-6), round(y + 1e-6)) for x, y in quad] for quad in quads])


def moved(rings: list[Ring], by_x: float, by_y: float = 0) -> list[Ring]:
    return [[(x + round(by_x), y + round(by_y)) for x, y in ring] for ring in rings]


def room_beside(glyph: Glyph) -> tuple[list[float], list[float]]:
    """At each of BANDS, from the left edge to the ink, and from the ink to the right edge."""
    rows = [[x for ring in glyph.rings for x in crossings(ring, y + 0.5)] for y in BANDS]
    return [min(row, default=9999) for row in rows], [glyph.advance - max(row, default=-9999) for row in rows]


def spaced(rings: list[Ring], bearing: float, height: float) -> Glyph:
    """With less room at a side the more open that is, up to this height."""
    left, _, right, _ = Glyph(rings).box()
    glyph = Glyph(moved(rings, -left), right - left)
    before, after = (
        bearing - 0.42 * sum(depths) / len(depths)
        for side in room_beside(glyph)
        for depths in [[min(room, 130) for y, room in zip(BANDS, side, strict=True) if 0 < y < height] or [0]]
    )
    return Glyph(moved(glyph.rings, before), round(before + glyph.advance + after))


def accented(character: str, glyphs: dict[str, Glyph], marks: dict[str, list[Ring]], stem: float) -> Glyph | None:
    base, *accents = list(unicodedata.normalize("NFD", character))
    if not accents or base not in glyphs or not all(accent in marks for accent in accents):
        return None
    if any(unicodedata.combining(accent) == 230 for accent in accents):
        base = {"i": "ı", "і": "ı", "j": "ȷ"}.get(base, base)
    glyph = replace(glyphs[base])
    left, _, right, top = glyph.box()
    middle = left + stem / 2 if base in "hl" or character == "Ĺ" else (left + right) / 2
    foot = top + (45 if top > X_HEIGHT else 70)
    for accent in accents:
        if accent == "\u030c" and base in "dltL":
            x = {"d": right + 75, "l": left + stem + 80, "t": right + 5, "L": right - 110}[base]
            glyph.rings = glyph.rings + moved(marks["\u0326"], x, 870 if base == "t" else 805)
            glyph.advance += {"d": 90, "l": 70}.get(base, 0)
        elif accent == "\u0327" and base in "gGKkLlNnRr":
            glyph.rings = glyph.rings + moved(marks["\u0326"], middle, foot + 220 if base == "g" else 0)
        elif accent == "\u031b":
            glyph.rings = glyph.rings + moved(marks[accent], right - 20, top + 35)
            glyph.advance += 50
        elif unicodedata.combining(accent) != 230:
            x = right - stem / 2 - (90 if base in "uU" else 0) if accent == "\u0328" else middle
            glyph.rings = glyph.rings + moved(marks[accent], right if base == "y" else x)
        else:
            glyph.rings = glyph.rings + moved(marks[accent], middle, foot)
            foot += Glyph(marks[accent]).box()[3] + 20
    return glyph


def kerning(glyphs: dict[str, Glyph]) -> dict[str, int]:
    """Closes part of the gap between two whose nearest points are at different heights."""

    def softened(side: list[float]) -> list[float]:
        near = [min(room + 26 * abs(i - k) for k, room in enumerate(side)) for i in range(len(side))]
        return [room - min(near) for room in near]

    stops = ".,…'\"’”/"
    sides = {
        character: [softened(side) for side in room_beside(glyph)]
        for character, glyph in glyphs.items()
        if (character.isalpha() and ord(character) < VIETNAMESE.start) or character in stops
    }
    script = {character: unicodedata.name(character).split()[0] for character in sides if character not in stops}
    pairs = {}
    for a, (_, after) in sides.items():
        for b, (before, _) in sides.items():
            if (a in script and b in script and script[a] != script[b]) or (a.islower() and b.isupper()):
                continue
            closer = min(round(0.45 * min(map(add, after, before))), 80)
            if closer >= 22 and (a in script or b in script):
                pairs[a + b] = -closer
    by_need = sorted(pairs, key=lambda pair: (sum(0x7F < ord(c) < 0x400 for c in pair), pairs[pair]))
    return {pair: pairs[pair] for pair in by_need[:MOST_PAIRS]}


def make(name: str, is_bold: bool) -> None:
    capital = Pen(138, 120, 1.05) if is_bold else Pen(92, 82)
    small = replace(capital, stem=capital.stem - 5, bar=capital.bar * 0.9, cut=90, lines=(-200, 0, X_HEIGHT, 740))
    small_capital = replace(small, wide=small.wide * 0.8, tall=X_HEIGHT / CAP_HEIGHT, cut=115, cut_scale=0.72)
    raised = Pen(capital.stem * 0.72, capital.bar * 0.66, 0.55, 0.55, 90, 0.5, (0, 385))
    mark = Pen(capital.stem * 0.82, capital.bar * 0.76, 1.15 if is_bold else 1, lines=())
    bearing = 58 if is_bold else 66

    glyphs = {c: spaced(draw(s, capital), bearing + 8, CAP_HEIGHT) for c, s in letters.CAPITALS.items()}
    glyphs |= {c: spaced(draw(s, small), bearing, X_HEIGHT) for c, s in letters.SMALL.items()}
    glyphs |= {c: spaced(draw(s, capital), bearing - 8, 0) for c, s in letters.SIGNS.items()}
    for digit, strokes in letters.DIGITS.items():
        rings, advance = draw(strokes, capital), 640 if is_bold else 590
        left, _, right, _ = Glyph(rings).box()
        glyphs[digit] = Glyph(moved(rings, (advance - left - right) / 2), advance)
    for character in letters.SMALL_CAPITALS:
        strokes = letters.CAPITALS[letters.SAME.get(character.upper(), character.upper())]
        glyphs[character] = spaced(draw(strokes, small_capital), bearing, X_HEIGHT)
    for character, model in letters.RAISED.items():
        glyphs[character] = spaced(moved(draw((letters.DIGITS | letters.SMALL)[model], raised), 0, 370), 40, 0)
    marks = {accent: draw(strokes, mark) for accent, strokes in letters.MARKS.items()}
    for accent, rings in marks.items():
        glyphs[accent] = Glyph(moved(rings, -280, X_HEIGHT + 70 if unicodedata.combining(accent) in (216, 230) else 0))
    glyphs |= {character: spaced(glyphs[accent].rings, 60, 0) for character, accent in letters.SPACING_MARKS.items()}
    glyphs |= {character: glyphs[model] for character, model in letters.SAME.items()}
    glyphs |= {" ": Glyph([], 270), "\xa0": Glyph([], 270), "\u202f": Glyph([], 150), "\u2009": Glyph([], 150)}
    for character in map(chr, [*ACCENTED, *VIETNAMESE]):
        if glyph := accented(character, glyphs, marks, capital.stem):
            glyphs[character] = glyph

    missing = spaced(draw("~ 0,0 0,700 400,700 400,0 z", capital), bearing, 0)
    FONTS.mkdir(exist_ok=True)
    (FONTS / name).write_bytes(encode("Chamfer Sans", is_bold, missing, glyphs, kerning(glyphs)))


if __name__ == "__main__":
    make("sans.ttf", False)
    make("sans-bold.ttf", True)
