"""What the arcade samples' pictures are made with: shapes, noise, relief and sprites."""

import math
import random
from collections.abc import Callable, Sequence

from png import Color, mix, shade

Painter = Callable[[float, float], Color]
Point = tuple[float, float]
Facet = tuple[Color, Sequence[Point]]
CLEAR: Color = (0, 0, 0, 0)


def ramp(low: float, high: float, value: float) -> float:
    return min(1.0, max(0.0, (value - low) / (high - low)))


def gradient(stops: Sequence[Color], share: float) -> Color:
    place = min(0.9999, max(0.0, share)) * (len(stops) - 1)
    return mix(stops[int(place)], stops[int(place) + 1], place % 1)


def box(x: float, y: float, half_width: float, half_height: float, radius: float = 0) -> float:
    """How far a point is outside a rounded box about the origin."""
    dx, dy = abs(x) - half_width + radius, abs(y) - half_height + radius
    return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius


def noise(seed: int, cells: int, octaves: int = 3) -> Callable[[float, float], float]:
    """Smooth noise from 0 to 1, which repeats every 1 on both axes."""
    dice = random.Random(seed)
    grids = [[[dice.random() for _ in range(cells << i)] for _ in range(cells << i)] for i in range(octaves)]

    def at(u: float, v: float) -> float:
        total = 0.0
        for octave, grid in enumerate(grids):
            count = len(grid)
            (x, s), (y, t) = divmod(u % 1 * count, 1), divmod(v % 1 * count, 1)
            s, t = s * s * (3 - 2 * s), t * t * (3 - 2 * t)
            top, low = (
                row[int(x) % count] * (1 - s) + row[(int(x) + 1) % count] * s
                for row in (grid[int(y) % count], grid[(int(y) + 1) % count])
            )
            total += (top * (1 - t) + low * t) / 2**octave
        return total / (2 - 2.0 ** (1 - octaves))

    return at


def relief(surface: Callable[[float, float], tuple[float, Color]]) -> Painter:
    """Lights a surface, given as a height and a colour, from the top left."""

    def at(x: float, y: float) -> Color:
        slope = surface(x + 0.6, y + 0.6)[0] - surface(x - 0.6, y - 0.6)[0]
        return shade(surface(x, y)[1], 1 + 0.55 * max(-1.0, min(1.0, slope)))

    return at


def centres(painter: Painter) -> Callable[[int, int], Color]:
    return lambda x, y: painter(x + 0.5, y + 0.5)


def strip(side: int, frames: Sequence[Painter]) -> Callable[[int, int], Color]:
    """Frames in a row, each painted about its own middle."""
    return lambda x, y: frames[x // side](x % side + 0.5 - side / 2, y + 0.5 - side / 2)


def inside(corners: Sequence[Point], x: float, y: float) -> bool:
    edges = zip(corners, [*corners[1:], corners[0]], strict=True)
    return (
        sum((ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges) % 2 == 1
    )


def sprite(facets: Sequence[Facet], mirrored: bool = False, tilt: float = 0) -> Painter:
    """Polygons from back to front, with a dark outline. A mirrored one gives only its right half."""

    def fill(x: float, y: float) -> Color | None:
        x, y = x * math.cos(tilt) + y * math.sin(tilt), y * math.cos(tilt) - x * math.sin(tilt)
        for color, corners in reversed(facets):
            if inside(corners, abs(x) if mirrored else x, y):
                return shade(color, 0.84 if mirrored and x > 0 else 1)
        return None

    def at(x: float, y: float) -> Color:
        near = (fill(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        return fill(x, y) or ((14, 12, 30) if any(near) else CLEAR)

    return at


def glow(color: Color, radius: float) -> Painter:
    return lambda x, y: gradient([(255, 255, 255), color, [*color[:3], 90], [*color[:3], 0]], math.hypot(x, y) / radius)
