"""A square that is painted with washes and dabs of a brush, and that tiles unless it is a cut-out."""

import math
import random
from collections.abc import Callable, Sequence

from paint import gradient, noise, ramp
from png import Color, mix, save, shade

SIDE = 64
Shader = Callable[[float, float], tuple[Color, float]]
"""The colour and the height of a point."""


class Canvas:
    def __init__(self, seed: int, color: Color = (0, 0, 0, 0), *, tiles: bool = True) -> None:
        self.dice = random.Random(seed)
        self.tiles = tiles
        self.colors: list[Color] = [[*color, 255][:4]] * SIDE**2
        self.heights = [0.0] * SIDE**2

    def copy(self) -> "Canvas":
        other = Canvas(self.dice.getrandbits(30), tiles=self.tiles)
        other.colors, other.heights = list(self.colors), list(self.heights)
        return other

    def at(self, x: float, y: float) -> Color:
        return self.colors[int(y) % SIDE * SIDE + int(x) % SIDE]

    def cover(self, shader: Shader) -> "Canvas":
        points = [shader(i % SIDE + 0.5, i // SIDE + 0.5) for i in range(SIDE**2)]
        self.colors, self.heights = [[*color, 255][:4] for color, _ in points], [height for _, height in points]
        return self

    def wash(self, tones: Sequence[Color], cells: int = 4, streak: int = 1) -> "Canvas":
        """Clouds of colour, which `streak` draws out from top to bottom."""
        cloud = noise(self.dice.getrandbits(30), cells)
        return self.cover(lambda x, y: (gradient(tones, ramp(0.2, 0.8, cloud(x * streak / SIDE, y / SIDE))), 0))

    def dab(
        self, color: Color, x: float, y: float, length: float, width: float, angle: float = 0, *, point: float = 0.5
    ) -> None:
        """A stroke about x, y, turned clockwise from upright. It is an ellipse, or with a `point` of 1 a leaf."""
        sin, cos = math.sin(math.radians(angle)), math.cos(math.radians(angle))
        wide = int((abs(sin) * length + abs(cos) * width) / 2 + 2)
        tall = int((abs(cos) * length + abs(sin) * width) / 2 + 2)
        for row in range(int(y) - tall, int(y) + tall + 1):
            for column in range(int(x) - wide, int(x) + wide + 1):
                dx, dy = column + 0.5 - x, row + 0.5 - y
                along, across = (dx * sin - dy * cos) * 2 / length, dx * cos + dy * sin
                if abs(along) >= 1 or not (self.tiles or (0 <= row < SIDE and 0 <= column < SIDE)):
                    continue
                share = min(1.0, width / 2 * math.pow(1 - along * along, point) - abs(across) + 0.5)
                if share > 0:
                    self.blend(row % SIDE * SIDE + column % SIDE, color, share * [*color, 255][3] / 255)

    def blend(self, index: int, color: Color, share: float) -> None:
        old = self.colors[index]
        alpha = share + old[3] / 255 * (1 - share)
        self.colors[index] = [*mix(old[:3], color[:3], share / alpha)[:3], 255 * alpha]

    def stem(
        self, tones: Sequence[Color], x: float, height: float, lean: float, width: float, taper: float = 0.8
    ) -> tuple[float, float]:
        """A blade that curves up from the bottom edge. Gives its tip."""
        steps = int(height / 1.5)
        for step in range(steps + 1):
            t = step / steps
            turn = math.degrees(math.atan2(2 * lean * t, height))
            self.dab(gradient(tones, t), x + lean * t * t, SIDE - height * t, 5, width * (1 - taper * t * t), turn)
        return x + lean, SIDE - height

    def box(self, color: Color, left: int, top: int, right: int, bottom: int, height: float = 0) -> None:
        for y in range(top, bottom):
            for x in range(left, right):
                self.blend(y * SIDE + x, color, [*color, 255][3] / 255)
                self.heights[y * SIDE + x] = height

    def scatter(self, count: int) -> list[tuple[float, float]]:
        """About so many places, spread evenly but not in rows, in no order."""
        across = round(math.sqrt(count))
        cell = SIDE / across
        places = [
            ((i % across + self.dice.random()) * cell, (i // across + self.dice.random()) * cell)
            for i in range(across**2)
        ]
        self.dice.shuffle(places)
        return places

    def lit(self, strength: float = 0.16) -> "Canvas":
        """Paints in the light that the heights would catch from the top left: warm on it, and cool in the shade."""
        for i, color in enumerate(self.colors):
            x, y = i % SIDE, i // SIDE
            slope = self.heights[(y + 1) % SIDE * SIDE + x] - self.heights[(y - 1) % SIDE * SIDE + x]
            slope += (self.heights[y * SIDE + (x + 1) % SIDE] - self.heights[y * SIDE + (x - 1) % SIDE]) / 2
            light = strength * max(-1.5, min(1.5, slope))
            self.colors[i] = [
                color[0] * (1 + light * 1.1),
                color[1] * (1 + light),
                color[2] * (1 + light * 0.7),
                color[3],
            ]
        return self


def stones(seed: int, tones: Sequence[Color], joint: Color, across: int, down: int, gap: float) -> Canvas:
    """Rounded stones that fit together, each a tilted facet of its own tone."""
    canvas = Canvas(seed).wash(tones)
    dice, wash = canvas.dice, canvas.copy()
    sites = [[[dice.uniform(0.15, 0.85) for _ in range(5)] for _ in range(across)] for _ in range(down)]
    wide, tall = SIDE / across, SIDE / down

    def shader(x: float, y: float) -> tuple[Color, float]:
        near = []
        for row in range(int(y / tall) - 1, int(y / tall) + 2):
            for column in range(int(x / wide) - 1, int(x / wide) + 2):
                site = sites[row % down][column % across]
                dx, dy = x / wide - column - site[0], y / tall - row - site[1]
                near.append((math.hypot(dx, dy), site[2] + dx * (site[3] - 0.5) - dy * site[4] * 0.5))
        (first, tone), (second, _) = sorted(near)[:2]
        edge = (second - first) * tall / 2
        face = mix(wash.at(x, y), gradient(tones, tone), 0.7)
        return mix(joint, face, ramp(gap - 0.7, gap + 0.7, edge)), min(edge, gap + 2) * 0.6

    return canvas.cover(shader).lit()


def courses(seed: int, tones: Sequence[Color], joint: Color, wide: int, tall: int, radius: float) -> Canvas:
    """Rows of blocks or boards with worn corners, each row half a width along."""
    canvas = Canvas(seed).wash(tones)
    wash, wobble = canvas.copy(), noise(seed, 8, 1)

    def shader(x: float, y: float) -> tuple[Color, float]:
        row = int(y // tall)
        along = (x + row * (wide // 2 + 5 * (wide == SIDE))) % SIDE
        dx, dy = abs(along % wide - wide / 2) - wide / 2 + radius, abs(y % tall - tall / 2) - tall / 2 + radius
        edge = radius - math.hypot(max(dx, 0), max(dy, 0)) - min(max(dx, dy), 0) - wobble(x / SIDE, y / SIDE) * 0.7
        tone = gradient(tones, random.Random(seed + row * 9 + int(along // wide)).random())
        return mix(joint, mix(wash.at(x, y), tone, 0.7), ramp(-0.3, 1.1, edge)), min(edge, 2.5) * 0.5

    return canvas.cover(shader).lit()


def scales(seed: int, tones: Sequence[Color], wide: int, tall: int, curve: float) -> Canvas:
    """Roof tiles, each row lying over the next."""

    def shader(x: float, y: float) -> tuple[Color, float]:
        for row in range(int(y // tall) - 1, int(y // tall) + 1):
            along = (x + row % 2 * wide / 2) % SIDE
            across = abs(along % wide / wide * 2 - 1)
            down = y - row * tall
            rim = tall + curve * (1 - across**2.5) - down
            if rim > 0:
                break
        tone = gradient(tones, random.Random(seed + row % (SIDE // tall) * 9 + int(along // wide)).random())
        light = (0.66 + 0.4 * ramp(0, tall + curve, down)) * (1 - 0.3 * ramp(0.8, 1, across))
        return shade(tone, light * (1.12 if rim < 1.6 else 1)), 0

    return Canvas(seed).cover(shader)


def save_frames(name: str, *frames: Canvas) -> None:
    """Writes samples/NAME as a column of squares. Clear pixels take the mean colour, so that edges filter cleanly."""
    seen = [color for frame in frames for color in frame.colors if color[3] > 127] or [(0, 0, 0)]
    clear = [*(sum(color[i] for color in seen) / len(seen) for i in range(3)), 0]

    def pixel(x: int, y: int) -> Color:
        color = frames[y // SIDE].at(x, y)
        return color if color[3] > 0 else clear

    save(name, SIDE, SIDE * len(frames), pixel)
