"""The pictures of the pipe, corridor, retro and shooter samples."""

import math
import random
from collections.abc import Callable

from paint import CLEAR, Facet, Painter, box, centres, glow, gradient, noise, ramp, relief, sprite, strip
from png import Color, mix, save, shade

STEEL, DARK = (104, 122, 158), (30, 36, 58)
CYAN, AMBER, PINK = (70, 230, 255), (255, 176, 48), (255, 70, 150)
HULL, TRIM, GLASS = (226, 232, 244), (228, 64, 72), (60, 190, 250)
WEAR = noise(1, 4)


def hull_tile(kind: str) -> Painter:
    def surface(x: float, y: float) -> tuple[float, Color]:
        edge, bay, ring = box(x, y, 32, 32, 3), box(x, y, 22, 22, 4), math.hypot(x, y)
        height = min(-edge, 2.5) + max(0, 2.2 - math.hypot(abs(x) - 26, abs(y) - 26))
        color = shade(STEEL, 0.8 + 0.35 * WEAR(x / 64, y / 64) - 0.45 * ramp(-1.5, 0, edge))
        if kind == "plate":
            height -= ramp(0, -1.5, bay) + ramp(1.2, 0, abs(y + 8)) * (bay < 0)
            if box(x + 11, y + 15, 5, 1.5) < 0:
                color = CYAN
        elif kind == "vent" and bay < 0:
            height, color = y % 7 * 0.4 - 2, mix(DARK, STEEL, ramp(2, 6, y % 7))
        elif kind == "stripes" and abs(y) < 12:
            height, color = height - 1, shade(AMBER, 0.8 + 0.3 * WEAR(x / 64, y / 64)) if (x + y) % 16 < 8 else DARK
        elif kind == "pipes" and abs(y) < 21:
            across = ((y + 21) % 14 - 7) / 7
            tube = (196, 116, 72) if abs(y) < 7 else (150, 166, 190)
            color = shade(STEEL if abs(x) < 4 else tube, 0.2 + 1.05 * math.cos(across * 1.45 + 0.3))
            height = float(abs(x) < 4)
        elif kind == "lamp" and bay < 0:
            height, color = (
                -1,
                gradient([(255, 255, 255), CYAN, (24, 90, 140), DARK], abs(y) / 20 + ramp(14, 22, abs(x))),
            )
        elif kind in ("core", "wreck") and ring < 25:
            fire = (
                [(255, 255, 230), AMBER, PINK, (70, 16, 60)] if kind == "core" else [(70, 26, 20), (10, 10, 16), DARK]
            )
            is_metal = ring > 20 or (ring > 13 and min(abs(x), abs(y)) < 2.5)
            height, color = (4, shade(color, 0.7)) if is_metal else (0, gradient(fire, ring / 21))
        return height, color

    return relief(surface)


def stars() -> Painter:
    dice, cloud, hue = random.Random(2), noise(3, 3, 4), noise(4, 2)
    points = {(dice.randrange(2, 382), dice.randrange(2, 382)): dice.random() ** 3 for _ in range(420)}

    def at(x: float, y: float) -> Color:
        gas = mix((96, 30, 120), (20, 80, 150), ramp(0.35, 0.65, hue(x / 384, y / 384)))
        color = mix((5, 5, 18), gas, round(ramp(0.42, 0.9, cloud(x / 384, y / 384)) * 14) / 14)
        for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
            if (power := points.get((int(x) + dx, int(y) + dy))) is not None:
                color = mix(color, (235, 240, 255), power * 0.55 if dx or dy else 0.35 + 0.65 * power)
        return color

    return at


def bulkhead(sides: int, light: Color, metal: Color) -> Painter:
    """A ring of machinery round a hole, 512 pixels square."""
    wedge = 2 * math.pi / sides

    def surface(x: float, y: float) -> tuple[float, Color]:
        turn = (math.atan2(y, x) + wedge / 2) % wedge - wedge / 2
        out, side = math.hypot(x, y) * math.cos(turn), abs(math.hypot(x, y) * math.sin(turn))
        rib = out * math.tan(wedge / 2) - side
        if out < 96:
            return min(out - 84, 2), mix(DARK, light, ramp(2.6, 1.6, abs(out - 91)) * ramp(7, 9, rib))
        spill = 0.4 * ramp(126, 96, out)
        if rib < 7:
            return 4 + min(7 - rib, 2) + max(0, 2 - math.hypot(out % 18 - 9, rib)), mix(
                shade(metal, 1.15), light, spill
            )
        if out < 106:
            return 3, mix(AMBER if (side + out) % 12 < 6 else DARK, DARK, 0.25)
        row, down = divmod(out - 106, 38)
        slot = box(side, down - 19, 12 + 8 * row, 9, 3)
        if slot < 0:
            return -1, mix(DARK, light, ramp(2.5, 1, abs(down - 19))) if row % 2 == 0 else mix(
                DARK, metal, side % 5 / 5
            )
        return min(down, 38 - down, slot, 1.5), mix(shade(metal, 0.85 - 0.1 * row), light, spill)

    lit = relief(surface)

    def at(x: float, y: float) -> Color:
        x, y = x - 256, y - 256
        out = math.hypot(x, y) * math.cos((math.atan2(y, x) + wedge / 2) % wedge - wedge / 2)
        return [*lit(x, y)[:3], 255 * ramp(83.5, 84.5, out)] if out > 83 else CLEAR

    return at


def cockpit(x: float, y: float) -> tuple[float, Color]:
    across = abs(x - 330)
    frame = max(y - 418 - 34 * ramp(120, 170, across) + 60 * ramp(250, 330, across), across - 232 - y * 0.5, 24 - y)
    if frame < 0:
        sight = min(
            abs(math.hypot(across, y - 250) - 22) + 9 * (min(across, abs(y - 250)) < 7), math.hypot(across, y - 250)
        )
        return 0, (*CYAN, 190 * ramp(1.4, 0.4, sight))
    screen = min(box(across, y - 462, 52, 26, 5), box(across - 96, y - 466, 30, 16, 4))
    if screen < 0:
        wave = abs(y - 462 - 14 * math.sin(x / 7) * math.cos(x / 31)) < 1.5
        bar = across % 8 < 5 and 478 - y < 4 + x // 8 * 7 % 22 and screen < -3
        trace = (90, 255, 170) if across < 60 else AMBER
        return 0, trace if (wave if across < 60 else bar) else mix((6, 16, 22), trace, 0.1 * (y % 6 < 1 or x % 12 < 1))
    if y > 464 and 170 < across < 260 and box(across % 18 - 9, y - 473, 5, 3, 1) < 0:
        return 6, (PINK, CYAN, AMBER)[int(x // 18) % 3]
    return min(frame, screen, 3) - ramp(1.5, 0, abs(frame - 10)), shade((48, 54, 78), 1 - 0.45 * ramp(8, 70, frame))


SHIP_SIDE: list[Facet] = [
    (AMBER, [(-30, 1), (-19, -3), (-19, 5)]),
    (TRIM, [(-21, -14), (-15, -14), (-3, -3), (-17, -3)]),
    (HULL, [(-20, -4), (2, -6), (28, 2), (-20, 3)]),
    (shade(HULL, 0.62), [(-20, 2), (28, 2), (6, 7), (-18, 7)]),
    (GLASS, [(-2, -6), (4, -9), (10, -7), (16, -1), (1, -2)]),
    (TRIM, [(-12, 2), (6, 2), (-12, 14), (-20, 14)]),
    (DARK, [(-22, -3), (-16, -3), (-16, 5), (-22, 5)]),
]
SHIP_REAR: list[Facet] = [
    (shade(HULL, 0.8), [(0, -4), (28, 5), (28, 8), (0, 7)]),
    (HULL, [(0, -5), (28, 4), (28, 6), (0, 2)]),
    (TRIM, [(25, -5), (28, -3), (30, 9), (25, 9)]),
    (TRIM, [(6, -2), (11, -16), (13, -16), (12, 0)]),
    (HULL, [(0, -12), (4, -10), (9, 2), (6, 9), (0, 9)]),
    (GLASS, [(0, -11), (3, -9), (4, -4), (0, -3)]),
    (DARK, [(2, 1), (12, 1), (13, 9), (2, 10)]),
    (AMBER, [(4, 3), (10, 3), (11, 8), (4, 8)]),
    ((255, 255, 230), [(6, 4), (9, 4), (9, 7), (6, 7)]),
]
DRONE: list[Facet] = [
    ((120, 60, 170), [(6, -4), (20, -18), (26, 0), (20, 18), (6, 4)]),
    ((190, 130, 240), [(18, -16), (21, -18), (27, 0), (22, 0)]),
    ((84, 88, 120), [(0, -13), (9, -9), (13, 0), (9, 9), (0, 13)]),
    (DARK, [(0, -8), (6, -5), (8, 0), (6, 5), (0, 8)]),
    (PINK, [(0, -5), (5, 0), (0, 5)]),
    ((255, 235, 245), [(0, -2), (2, 0), (0, 2)]),
]
BOSS: list[Facet] = [
    ((60, 40, 96), [(10, -14), (58, -44), (78, -6), (66, 38), (50, 10), (10, 18)]),
    ((128, 76, 186), [(16, -12), (57, -40), (70, -8), (40, -2)]),
    (PINK, [(48, -24), (56, -30), (62, -14), (54, -12)]),
    ((190, 130, 240), [(70, -8), (78, -6), (66, 38), (63, 16)]),
    (DARK, [(30, 4), (44, 4), (42, 32), (32, 32)]),
    (AMBER, [(34, 24), (40, 24), (40, 31), (34, 31)]),
    ((104, 110, 146), [(0, -34), (8, -46), (12, -30), (26, -16), (28, 8), (14, 30), (0, 40)]),
    ((150, 158, 196), [(0, -32), (11, -28), (22, -16), (0, -20)]),
    (DARK, [(0, -17), (13, -12), (18, 0), (13, 12), (0, 18)]),
    (PINK, [(0, -12), (9, -8), (12, 0), (9, 8), (0, 12)]),
    ((255, 235, 245), [(0, -7), (4, 0), (0, 7)]),
]


def blast(age: float) -> Painter:
    def at(x: float, y: float) -> Color:
        reach = math.hypot(x, y) / (12 + 19 * math.sqrt(age)) + 0.7 * (WEAR(x / 48 + age / 4, y / 48) - 0.5)
        if reach > 0.9 or reach < age * 1.5 - 0.7:
            return CLEAR
        return gradient(
            [(255, 255, 240), (255, 226, 90), (250, 110, 40), (110, 40, 70)], round(3 * reach + 3 * age) / 5
        )

    return at


def ring(turn: float) -> Painter:
    def at(x: float, y: float) -> Color:
        off = math.hypot(x / (0.25 + 0.75 * abs(math.cos(turn))), y) - 11
        return gradient([(255, 250, 200), AMBER, (170, 80, 30)], 0.5 + off / 7 + y / 40) if abs(off) < 3.4 else CLEAR

    return at


def land_tile(kind: str) -> Painter:
    def at(x: float, y: float) -> Color:
        grain = round(WEAR(x / 32, y / 32) * 8) / 8
        if kind.startswith("water"):
            crest = math.sin((y + 3 * math.sin(x * math.pi / 16)) * math.pi / 8 + math.pi * (kind == "water2"))
            return (110, 200, 240) if crest > 0.93 else shade((34, 104, 196), 0.85 + 0.3 * grain)
        if kind == "boost":
            return CYAN if (y - abs(x)) % 16 < 6 else DARK
        if kind == "line":
            return HULL if (x // 8 + y // 8) % 2 else DARK
        if kind == "kerb":
            return shade(TRIM if (x < 0) != (y < 0) else HULL, 0.9 + 0.15 * grain)
        base = {"grass": (58, 160, 86), "field": (40, 132, 84), "sand": (226, 196, 132), "road": (78, 80, 108)}[kind]
        return shade(base, 0.86 + 0.28 * grain - 0.14 * (kind == "road" and min(x, y) < -15))

    return at


def sunset(x: float, y: float) -> Color:
    band = (y + 3 * ((x + y) % 2)) // 6 * 6
    color = gradient([(22, 18, 70), (78, 40, 130), (214, 84, 140), (255, 170, 120)], band / 128)
    if math.hypot(x - 320, y - 84) < 44 and (y < 76 or y % 8 > (y - 68) / 14):
        return mix((255, 244, 170), (255, 130, 110), ramp(44, 124, y))
    return color


def ridge(seed: int, height: int, top: Color) -> Painter:
    outline = noise(seed, 9, 4)

    def at(x: float, y: float) -> Color:
        peak = height * (1.25 - 1.5 * outline(x / 640, 0))
        lit = outline((x + (y - peak) * 0.5 + 3) / 640, 0) < outline((x + (y - peak) * 0.5) / 640, 0)
        return (
            CLEAR
            if y < peak
            else mix(shade(top, 1.2 if lit else 0.95), (236, 140, 140), 0.8 * ramp(height * 0.4, height, y))
        )

    return at


def main() -> None:
    kinds = ("plate", "vent", "stripes", "pipes", "lamp", "core", "wreck")
    lands = ("grass", "field", "sand", "road", "kerb", "line", "boost", "water1", "water2")
    banks = [sprite(SHIP_REAR, mirrored=True, tilt=tilt) for tilt in (-0.25, 0, 0.25)]
    pictures: list[tuple[str, str, int, int, Callable[[int, int], Color]]] = [
        ("pipe shooter", "hull", 448, 64, strip(64, [hull_tile(kind) for kind in kinds])),
        ("pipe shooter", "stars", 384, 384, centres(stars())),
        ("pipe shooter", "fighter", 64, 64, strip(64, [sprite(SHIP_SIDE)])),
        ("corridor shooter", "wall1", 512, 512, centres(bulkhead(8, CYAN, STEEL))),
        ("corridor shooter", "wall2", 512, 512, centres(bulkhead(6, PINK, (122, 104, 150)))),
        ("corridor", "cockpit", 660, 500, centres(relief(cockpit))),
        ("retro shooter", "ship", 192, 64, strip(64, banks)),
        ("retro shooter", "land", 288, 32, strip(32, [land_tile(kind) for kind in lands])),
        ("retro shooter", "sky", 640, 128, centres(sunset)),
        ("retro shooter", "peaks", 640, 56, centres(ridge(5, 56, (92, 56, 138)))),
        ("retro shooter", "hills", 640, 26, centres(ridge(6, 26, (52, 44, 104)))),
        ("retro", "ring", 192, 32, strip(32, [ring(i * math.pi / 6) for i in range(6)])),
        ("shooter", "drone", 64, 64, strip(64, [sprite(DRONE, mirrored=True)])),
        ("shooter", "boss", 160, 160, strip(160, [sprite(BOSS, mirrored=True)])),
        ("shooter", "blast", 384, 64, strip(64, [blast(i / 5) for i in range(6)])),
        ("shooter", "shots", 64, 32, strip(32, [glow(CYAN, 16), glow(PINK, 16)])),
    ]
    for samples, name, width, height, pixel in pictures:
        for sample in samples.split():
            save(f"{sample}/art/{name}.png", width, height, pixel)


if __name__ == "__main__":
    main()
