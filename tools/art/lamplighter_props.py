"""The platformer's figures, props and sky."""

import math
import random
from collections.abc import Callable

from lamplighter_tiles import GRASS, INK, WOOD
from paint import CLEAR, gradient, noise
from png import Color, mix, save

IRON = [(112, 108, 146), (66, 60, 96)]
FLAME = [(255, 252, 214), (255, 214, 104), (246, 150, 62)]


class Drawing:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.dots: dict[tuple[int, int], Color] = {}

    def box(self, left: int, top: int, width: int, height: int, color: Color) -> None:
        self.dots |= {(x, y): color for x in range(left, left + width) for y in range(top, top + height)}

    def ball(
        self, cx: float, cy: float, rx: float, ry: float, shades: list[tuple[int, int, int]], rough: float = 0
    ) -> None:
        """Lit from the upper left."""
        for x in range(int(cx - rx - 2), int(cx + rx + 3)):
            for y in range(int(cy - ry - 2), int(cy + ry + 3)):
                u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
                leaf = rough * math.sin(x * 1.5 + 2 * math.sin(y * 1.3)) * math.cos(y * 1.1 + x * 0.4)
                if math.hypot(u, v) + leaf * 0.5 < 1:
                    level = (math.hypot(u + 0.35, v + 0.6) / 1.55 + leaf) * len(shades)
                    self.dots[x, y] = shades[max(0, min(len(shades) - 1, int(level)))]

    def stamp(self, left: int, top: int, rows: str, colors: dict[str, Color]) -> None:
        for y, row in enumerate(rows.split()):
            self.dots |= {(left + x, top + y): colors[letter] for x, letter in enumerate(row) if letter != "."}

    def outlined(self) -> "Drawing":
        ring = {(x + dx, y + dy): INK for x, y in self.dots for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        self.dots = {**ring, **self.dots}
        return self

    def at(self, x: int, y: int) -> Color:
        return self.dots.get((x, y), CLEAR)


CLOTHES: dict[str, Color] = {
    "P": (255, 132, 112), "R": (226, 72, 76), "r": (158, 44, 78), "d": (96, 34, 66), "S": (255, 220, 184),
    "s": (232, 166, 144), "k": INK, "Y": (255, 214, 104), "y": (222, 150, 62), "W": FLAME[0], "i": IRON[0],
}  # fmt: skip
FACING = """....PPPP... ..PPRRRRRR. .PRRRRRRRRR rRRRRdddddR .rRRdSSSSS. .rRRdSSkSk. .rrRdSSkSk. ..rrdsSSSS.
            ..yYYYYYY.. ..rRRRRRR.. .rrRRRPRR.. .rrRRRRPRS. rrrRRRRRR.."""
BACK = """...PPPPP... ..PRRRRRR.. .PRRRRRRRr. .RRRRRRRRr. .RRRRrRRRr. .rRRRrRRrr. .rrRRrRrrr. ..rrrrrrr..
          ..yYYYYYy.. ..RRRYRRr.. ..RRRyRRr.. .RRRRRRRrr. .rRRRRRRrr."""


def hero(feet: tuple[tuple[int, int], tuple[int, int]], bob: int, wind: int, is_climbing: bool = False) -> Drawing:
    """Each foot is so far forward and up."""
    one = Drawing(24, 24)
    for (forward, up), hip, color in zip(feet, (10, 12), (WOOD[3], WOOD[2]), strict=True):
        for i in range(4):
            one.box(hip + round(forward * i / 3), 19 + i - up * i // 3, 2 + (i == 3), 1, color)
    if wind:
        one.stamp(3, 14 + bob, ("YY... ..YYy", "..... YYYYy", "Y.... .YY.. ...Yy")[wind - 1], CLOTHES)
    one.stamp(6, 7 + bob, BACK if is_climbing else FACING, CLOTHES)
    if is_climbing:
        for x, (_, up) in zip((6, 15), reversed(feet), strict=True):
            one.box(x, 14 - up, 2, 2, CLOTHES["S"])
    else:
        one.stamp(16, 16 + bob - (wind == 2), ".i. iii YWY YYY iii", CLOTHES)
    return one.outlined()


def hero_frames() -> list[Drawing]:
    def foot(turn: float) -> tuple[int, int]:
        return round(3.2 * math.cos(turn)), round(max(0, -2.4 * math.sin(turn)))

    turns = [i * math.pi / 3 for i in range(6)]
    return [
        *(hero(((-1, 0), (1, 0)), bob, 0) for bob in (0, 1)),
        *(hero((foot(turn), foot(turn + math.pi)), -(i % 3 == 1), 1 + i % 2) for i, turn in enumerate(turns)),
        hero(((-3, 0), (2, 2)), -1, 2),
        hero(((-2, 2), (3, 0)), -1, 3),
        hero(((-1, 2), (0, 0)), 0, 0, True),
        hero(((-1, 0), (0, 2)), 0, 0, True),
    ]


def beetle(step: int) -> Drawing:
    one = Drawing(24, 24)
    for x in (6, 10, 14):
        one.box(x + (step + x // 4) % 2, 21, 1, 2, IRON[0])
    one.ball(10.5, 18 + step * 0.4, 6.5, 4.6, [(170, 236, 240), (84, 164, 220), (74, 100, 190), (66, 58, 134)])
    one.ball(16.5, 19.5, 2.8, 2.6, IRON)
    one.stamp(17, 15, "..i .ii ... .Y.", CLOTHES)
    return one.outlined()


def tree(seed: int) -> Drawing:
    one, dice = Drawing(72, 88), random.Random(seed)
    for y in range(36, 88):
        half, middle = 3 + max(0, y - 78) ** 2 // 22, 36 + round(2 * math.sin(y / 9 + seed))
        for x in range(-half, half + 1):
            one.dots[middle + x, y] = WOOD[2] if x < 0 and (x * 3 + y // 5) % 4 else WOOD[3]
    leaves = [(255, 196, 112), (240, 136, 84), (196, 84, 84), (128, 56, 88)] if seed % 2 else GRASS
    for x, y, radius in (
        (36, 17, 14),
        (21, 27, 13),
        (51, 27, 13),
        (36, 30, 14),
        (14, 41, 10),
        (58, 41, 10),
        (28, 43, 11),
        (45, 44, 10),
    ):
        one.ball(x + dice.uniform(-1, 1), y, radius, radius * 0.85, leaves, 0.16)
    return one


def bush() -> Drawing:
    one = Drawing(32, 16)
    for x, y, radius in ((16, 10, 9), (8, 14, 7), (24, 14, 7)):
        one.ball(x, y, radius, radius * 0.9, GRASS[1:], 0.16)
    return one


def fence() -> Drawing:
    one = Drawing(32, 16)
    for y in (7, 11):
        one.box(0, y, 32, 2, WOOD[2])
    for x in (3, 14, 25):
        one.box(x, 4, 3, 12, WOOD[1])
        one.box(x + 2, 5, 1, 11, WOOD[3])
    return one


def lantern(is_lit: bool) -> Drawing:
    one = Drawing(16, 40)
    glass = FLAME if is_lit else [(120, 132, 176), (84, 90, 140), (70, 72, 120)]
    colors: dict[str, Color] = {"i": IRON[0], "I": IRON[1], "W": glass[0], "Y": glass[1], "o": glass[2]}
    one.stamp(4, 1, "...iI... ..iiII.. iiiiIIII .oYYYYo. .YYWWYY. .YWWWWY. .YWWWWY. .oYWWYo. ..oYYo.. .iiiIII.", colors)
    one.stamp(5, 11, "..iI.. " * 3 + ".iiII. " + "..iI.. " * 20 + ".iiII. " * 3 + "iiiIII " * 2, colors)
    return one.outlined()


def great_lamp(is_lit: bool) -> Drawing:
    one = Drawing(40, 48)
    one.ball(20, 27, 12, 14, FLAME if is_lit else [(150, 164, 204), (96, 104, 156), (70, 72, 120)])
    for y in range(2, 15):
        half = 1 + (y - 2) ** 2 // 9
        one.box(20 - half, y, half, 1, (112, 206, 190))
        one.box(20, y, half, 1, (58, 132, 146))
    for x in (7, 15, 23, 31):
        one.box(x, 15, 2, 26, IRON[x > 20])
    for i, (half, top) in enumerate(((15, 39), (13, 42), (17, 45))):
        one.box(20 - half, top, 2 * half, 3, IRON[i % 2])
    return one.outlined()


def firefly(beat: int) -> Drawing:
    one = Drawing(12, 12)
    wings = "WW..WW .W..W." if beat else "...... WW..WW"
    one.stamp(3, 2 + beat, wings, {"W": (226, 240, 255)})
    one.ball(6, 6.5 + beat, 2.6, 2.8, [(255, 255, 230), (226, 255, 130), (150, 220, 84)])
    return one.outlined()


def mushroom() -> Drawing:
    one = Drawing(24, 16)
    one.ball(12, 8, 10.5, 6.5, [(255, 160, 190), (236, 92, 150), (166, 56, 128)])
    one.dots = {place: color for place, color in one.dots.items() if place[1] < 10}
    one.box(9, 10, 6, 6, (244, 226, 204))
    one.box(9, 10, 6, 1, (190, 160, 164))
    for x, y in ((6, 5), (11, 3), (16, 6), (11, 7)):
        one.box(x, y, 2, 2 - (y == 7), (255, 244, 240))
    return one.outlined()


def crystals() -> Drawing:
    one = Drawing(20, 20)
    for middle, top, lean in ((5, 10, -0.3), (14, 8, 0.3), (9, 2, 0.05)):
        for y in range(top, 20):
            half = min(y - top, 2)
            for x in range(-half, half + 1):
                shade = (214, 255, 250) if x < 0 else (110, 220, 240) if x == 0 else (70, 140, 214)
                one.dots[middle + x + round(lean * (19 - y)), y] = shade
    return one


def boards(width: int, height: int) -> Drawing:
    one = Drawing(width, height)
    for x in range(width):
        for y in range(height):
            edge = min(x, y, width - 1 - x, height - 1 - y)
            is_brace = height > 8 and (edge < 3 or abs(x - y) < 2)
            shade = 0 if y == 1 else 1 if is_brace or (height <= 8 and y < height - 2 and x % 12 != 11) else 2
            one.dots[x, y] = WOOD[3 if edge == 0 or (not is_brace and height > 8 and x % 4 == 0) else shade]
    return one


def hoist() -> Drawing:
    one = Drawing(40, 72)
    for i in range(14):
        one.box(5 + i, 18 - i, 3, 1, WOOD[2])
    one.box(3, 1, 4, 71, WOOD[1])
    one.box(6, 1, 1, 71, WOOD[2])
    one.box(1, 3, 38, 3, WOOD[1])
    one.box(1, 3, 38, 1, WOOD[0])
    return one.outlined()


def props() -> dict[str, Drawing]:
    """A lit lamp follows the dark one."""
    return {
        "oak": tree(2), "maple": tree(3), "bush": bush(), "fence": fence(), "hoist": hoist(), "crystal": crystals(),
        "lantern": lantern(False), "lit_lantern": lantern(True), "great_lamp": great_lamp(False),
        "lit_great_lamp": great_lamp(True), "firefly": firefly(0), "firefly_up": firefly(1), "mushroom": mushroom(),
        "crate": boards(16, 16), "lift": boards(36, 7), "slat": boards(16, 5),
    }  # fmt: skip


def sky(x: int, y: int) -> Color:
    dither = ((0, 2), (3, 1))[y % 2][x % 2] / 4
    stops = [(40, 36, 104), (84, 58, 142), (164, 84, 156), (244, 130, 136), (255, 196, 140), (255, 226, 170)]
    color = gradient(stops, math.floor(y / 150 * 22 + dither) / 22)
    moon = math.hypot(x - 262, y - 38)
    if moon < 13:
        is_crater = any(math.hypot(x - cx, y - cy) < r for cx, cy, r in ((258, 34, 3), (267, 42, 2.4), (259, 44, 1.6)))
        return (238, 220, 214) if is_crater else (255, 248, 226)
    color = mix(color, (255, 226, 214), max(0, math.floor((1 - moon / 40) * 6 + dither)) / 20)
    star = random.Random(x * 977 + y).random()
    return mix(color, (255, 255, 255), (1 - y / 90) * (0.4 + 100 * star)) if star < 0.006 and y < 90 else color


def clouds() -> Callable[[int, int], Color]:
    puff = noise(11, 4, 4)

    def thickness(x: int, y: int) -> float:
        return puff(x / 480, y / 75) - abs(y - 35) / 130 - 0.47

    return lambda x, y: (
        CLEAR if thickness(x, y) < 0 else (255, 190, 170, 220) if thickness(x, y + 2) < 0 else (206, 116, 160, 190)
    )


def mountains() -> Callable[[int, int], Color]:
    peaks = [(30, 22), (105, 4), (170, 34), (240, 14), (310, 38), (375, 8), (440, 32)]
    jag = noise(3, 24, 2)

    def paint(x: int, y: int) -> Color:
        for peak, top in sorted(peaks, key=lambda one: -one[1]):
            away = (x - peak + 240) % 480 - 240
            if y > top + abs(away) * 0.72 + 7 * jag(x / 480, 0) - 3:
                is_lit = away > 22 * jag(0.3, y / 200) - 11 + (y - top) * 0.15
                is_snow = y < 20 + 14 * jag(x / 160, 0.5)
                rock = ((138, 96, 166), (176, 114, 168), (206, 170, 214), (255, 216, 214))[2 * is_snow + is_lit]
                return mix(rock, (236, 150, 156), min(1, max(0, y - 30) // 6 / 11))
        return CLEAR

    return paint


def forest(seed: int, tall: int, color: Color, mist: Color) -> Callable[[int, int], Color]:
    dice, hills = random.Random(seed), noise(seed, 3, 1)
    pines = [(x + dice.randrange(tall // 4), dice.uniform(0.55, 1) * tall) for x in range(0, 480, tall // 4)]

    def paint(x: int, y: int) -> Color:
        for middle, height in pines:
            away = abs((x - middle + 240) % 480 - 240)
            if away < tall:
                down = y - tall - 30 * hills(middle / 480, 0) + height
                if down > 0 and away < down * 0.2 + down % (tall / 8) * 0.42:
                    return mix(color, mist, min(1, max(0, y - tall) // 5 / 14))
        return mix(color, mist, min(1, max(0, y - tall) // 5 / 14)) if y > tall + 30 else CLEAR

    return paint


def save_pictures() -> None:
    frames = [*hero_frames(), beetle(0), beetle(1)]
    save("platformer/art/figures.png", 24 * len(frames), 24, lambda x, y: frames[x // 24].at(x % 24, y))
    save("platformer/art/sky.png", 320, 180, sky)
    save("platformer/art/clouds.png", 480, 70, clouds())
    save("platformer/art/mountains.png", 480, 150, mountains())
    save("platformer/art/far_forest.png", 480, 150, forest(4, 24, (122, 80, 146), (186, 112, 152)))
    save("platformer/art/near_forest.png", 480, 190, forest(8, 48, (70, 56, 116), (112, 74, 132)))
