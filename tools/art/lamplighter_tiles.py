"""The platformer's tiles. Each is painted from the cells round it, and those that come out alike are kept once."""

import math
import random
from collections.abc import Callable
from functools import cache

from paint import CLEAR, noise
from png import Color, mix

SIDE = 16
Pixels = tuple[tuple[int, ...], ...]

# How far down from a cell's top its ground starts, at its left and at its right.
TOPS = {"#": (0, 0), "=": (0, 0), "/": (16, 0), "`": (0, 16), "a": (16, 8), "b": (8, 0), "B": (0, 8), "A": (8, 16)}
MIRRORED = str.maketrans("/`abBA", "`/ABba")

INK = (30, 20, 44)
GRASS = [(196, 232, 116), (116, 190, 92), (62, 140, 90), (40, 92, 82)]
EARTH = [(164, 108, 84), (126, 80, 76), (92, 58, 70), (62, 42, 62), (42, 31, 54)]
ROCK = [(150, 150, 188), (110, 106, 154), (80, 74, 122), (56, 50, 92), (42, 31, 54)]
WOOD = [(236, 184, 116), (190, 128, 78), (132, 82, 62), (82, 50, 54)]
ROUGH = noise(5, 4, 2)


def pixels_of(painter: Callable[[int, int], Color]) -> Pixels:
    return tuple(tuple(round(c) for c in [*painter(x, y), 255][:4]) for y in range(SIDE) for x in range(SIDE))


@cache
def cobble(x: int, y: int) -> float:
    """From -1 in the cracks between stones to 1 on their upper left. It repeats with each tile."""
    seeds = [(3, 3), (11, 2), (7, 9), (14, 10), (1, 12), (9, 15)]
    near = sorted(
        (math.hypot(dx := (x - sx + 8) % 16 - 8, (dy := (y - sy + 8) % 16 - 8) * 1.2), dx + dy) for sx, sy in seeds
    )
    return -1 if near[1][0] - near[0][0] < 0.9 else 1 if near[0][1] < -1 else 0


def depths(around: str) -> list[list[float]]:
    """How far each pixel of three by three cells is from the air."""

    def is_solid(x: int, y: int) -> bool:
        left, right = TOPS.get(around[y // SIDE * 3 + x // SIDE], (SIDE, SIDE))
        return y % SIDE + 0.6 >= left + (right - left) * (x % SIDE + 0.5) / SIDE

    size = 3 * SIDE
    depth = [[99.0 if is_solid(x, y) else 0.0 for x in range(size)] for y in range(size)]
    for way in (1, -1):
        for y in range(1, size - 1)[::way]:
            for x in range(1, size - 1)[::way]:
                row = depth[y - way]
                depth[y][x] = min(depth[y][x], depth[y][x - way] + 1, row[x] + 1, row[x - 1] + 1.4, row[x + 1] + 1.4)
    return depth


@cache
def ground(around: str, is_cave: bool, variant: int) -> Pixels:
    """`around` is nine cells, row by row. An empty cell in the middle gets the grass that reaches into it."""
    depth = depths(around)
    dice = random.Random(variant)
    pebbles = [(dice.randrange(2, 13), dice.randrange(2, 13)) for _ in range(variant % 3)]
    shades = ROCK if is_cave else EARTH

    def paint(x: int, y: int) -> Color:
        column = [row[x + SIDE] for row in depth]
        own = column[y + SIDE]
        if own == 0:
            above = next((i for i in range(1, 4) if column[y + SIDE + i] > 0), 9)
            return GRASS[1] if not is_cave and above <= (0, 1, 0, 2, 0, 0, 1, 0, 0, 3, 1, 0, 0, 2, 0, 0)[x] else CLEAR
        below = next((i for i in range(1, 12) if column[y + SIDE - i] == 0), 99)
        turf = (4, 5, 6, 5, 4, 4, 6, 7, 6, 4, 5, 5, 4, 6, 5, 4)[x]
        if is_cave and below <= turf - 3:
            return (112, 206, 190) if below == 1 else (58, 132, 146)
        if not is_cave and below <= turf + 1:
            return GRASS[0 if below == 1 else 1 if below <= turf - 2 else 2 if below <= turf else 3]
        if own <= 1:
            return shades[3]
        level = (own + 5 * ROUGH(x / SIDE, y / SIDE) - 4) / 4.2
        if level > 3.1:
            is_pebble = any(0 <= x - px < 3 and 0 <= y - py < 2 and (x - px, y - py) != (2, 0) for px, py in pebbles)
            return mix(shades[4], shades[3], 0.7) if is_pebble else shades[4]
        return shades[max(0, min(4, round(level + 0.5 - 0.9 * cobble(x, y))))]

    return pixels_of(paint)


def masonry(is_top: bool, side: int) -> Pixels:
    def paint(x: int, y: int) -> Color:
        along = (x + 4 * (y // 4 % 2)) % 8
        if is_top and y < 4:
            return ((240, 226, 214), (200, 184, 190), (200, 184, 190), (104, 88, 122))[y]
        if x == (0, -1, 15)[side + 1]:
            return (84, 68, 104)
        if y % 4 == 3 or along == 7:
            return (116, 100, 132)
        return mix(
            (196, 176, 184), (150, 132, 160), 0.5 * (y % 4 > 0) + 0.25 * side + 0.2 * ((x // 8 + y // 4) % 3 == 0)
        )

    return pixels_of(paint)


def cave_wall(x: int, y: int) -> Color:
    return mix((70, 62, 108), (88, 80, 130) if cobble(x, y) > 0 else (56, 48, 90), abs(cobble(x, y)))


def plank(x: int, y: int) -> Color:
    if y < 5:
        return WOOD[3] if y == 4 or x == 15 else WOOD[2] if (x in (2, 12) and y == 2) or y == 3 else WOOD[min(y, 1)]
    return WOOD[3] if y < 8 and abs(x - 7.5) < 8.5 - y else CLEAR


def ladder(x: int, y: int) -> Color:
    if x in (2, 3, 12, 13):
        return WOOD[1 + x % 2]
    return WOOD[2 * (y % 4 - 1)] if 3 < x < 12 and y % 4 in (1, 2) else CLEAR


def thorns(x: int, y: int) -> Color:
    for tip, top in ((2.5, 7), (7.5, 4), (12.5, 6)):
        if abs(x - tip) < (y - top) * 0.28:
            return mix((255, 190, 214) if x < tip else (226, 84, 140), (110, 40, 104), (y - top) / 13)
    return CLEAR


def water(frame: int, is_surface: bool) -> Pixels:
    def paint(x: int, y: int) -> Color:
        under = y - 4 - 1.2 * math.sin((x / SIDE + frame / 4) * 2 * math.pi) if is_surface else 99
        if under < 0:
            return CLEAR
        glints = y % 5 == 3 and (x + y * 3 + frame * 4) % 16 < 4
        return (236, 220, 246) if under < 1.2 else (132, 138, 214) if under < 3 or glints else (76, 84, 166)

    return pixels_of(paint)


@cache
def growth(kind: int) -> Pixels:
    """Tufts and flowers to stand on the ground; and from 6 on, roots to hang from it."""
    dice = random.Random(kind)
    dots: dict[tuple[int, int], Color] = {}
    for x in dice.sample(range(2, 14), 4):
        height, lean = dice.randrange(3, 8 if kind < 6 else 15), dice.uniform(-0.3, 0.3) * (kind < 6)
        for i in range(height):
            dots[round(x + lean * i), 15 - i if kind < 6 else i] = (
                GRASS[2 - i * 2 // height] if kind < 6 else (58, 132, 146)
            )
        if kind < 3 and height > 4:
            top = round(x + lean * height), 15 - height
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                dots[top[0] + dx, top[1] + dy] = ((255, 150, 176), (250, 244, 255), (150, 190, 255))[kind]
            dots[top] = (255, 220, 110)
    return pixels_of(lambda x, y: dots.get((x, y), CLEAR))
