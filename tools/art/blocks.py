"""The block sample's textures. Each is 16 pixels a side and tiles."""

import math
import random
from collections.abc import Callable

from png import Color, mix, save, shade

SIDE = 16
Pattern = Callable[[int, int], Color]


def noise(seed: int, across: int, down: int = 0) -> Callable[[int, int], float]:
    """Smooth, tiling values from 0 to 1, with so many bumps across and down."""
    down = down or across
    chance = random.Random(seed)
    grid = [[chance.random() for _ in range(across)] for _ in range(down)]

    def at(x: int, y: int) -> float:
        (fx, ix), (fy, iy) = math.modf(x * across / SIDE), math.modf(y * down / SIDE)
        rows = [grid[(int(iy) + j) % down] for j in (0, 1)]
        top, bottom = (row[int(ix) % across] * (1 - fx) + row[(int(ix) + 1) % across] * fx for row in rows)
        return top * (1 - fy) + bottom * fy

    return at


def mottled(seed: int, dark: Color, light: Color, across: int = 4, down: int = 0) -> Pattern:
    """A few tones between two colours, as a pixel artist would use."""
    broad, fine = noise(seed, across, down), noise(seed + 1, SIDE)
    return lambda x, y: mix(dark, light, round((broad(x, y) * 0.6 + fine(x, y) * 0.4) * 5) / 5)


def capped(cap: Pattern, body: Pattern) -> Pattern:
    fringe = noise(5, 8, 1)

    def pixel(x: int, y: int) -> Color:
        depth = 3 + round(fringe(x, 0) * 3)
        return shade(cap(x, y), 1 - y * 0.025) if y < depth else shade(body(x, y), 0.75 if y == depth else 1)

    return pixel


def courses(seed: int, face: Pattern, joint: Color, width: int, height: int) -> Pattern:
    """Rows of bricks, boards or tiles, each row half a width along, lit from above."""

    def pixel(x: int, y: int) -> Color:
        row = y // height
        along = (x + row % 2 * width // 2) % SIDE
        if y % height == height - 1 or along % width == width - 1:
            return mix(face(x, y), joint, 0.75)
        tone = 0.9 + 0.18 * random.Random(seed + row * 7 + along // width).random()
        return shade(face(x, y), tone * (1.08 if y % height == 0 else 1))

    return pixel


def framed(frame: Color, inside: Pattern, thickness: int = 1) -> Pattern:
    def pixel(x: int, y: int) -> Color:
        return frame if min(x, y, SIDE - 1 - x, SIDE - 1 - y) < thickness else inside(x, y)

    return pixel


def rings(x: int, y: int) -> Color:
    reach = max(abs(x - 7.5), abs(y - 7.5)) * 0.7 + math.hypot(x - 7.5, y - 7.5) * 0.3
    return mix((172, 134, 84), (206, 170, 116), int(reach / 1.3) % 2)


def glint(x: int, y: int) -> Color:
    return (245, 252, 255, 130) if x + y in (8, 9, 12) and 2 < x < 10 and y > 2 else (190, 225, 240, 45)


def glow(x: int, y: int) -> Color:
    return mix((255, 246, 200), (250, 160, 60), min(1, round(math.hypot(x - 7.5, y - 7.5) / 2) / 4))


def blossom(leaves: Pattern) -> Pattern:
    petals = {(3, 4), (11, 2), (7, 10), (14, 12), (1, 13)}
    return lambda x, y: (240, 170, 196) if (x, y) in petals else leaves(x, y)


def facets(x: int, y: int) -> Color:
    return mix((50, 130, 220), (180, 245, 255), ((x + y) // 4 % 3 + (x - y) // 8 % 2) / 3)


def flecked(seed: int, body: Pattern, fleck: Color, count: int) -> Pattern:
    """Nuggets or pebbles of three pixels, each with a shadow."""
    chance = random.Random(seed)
    tones: dict[tuple[int, int], float] = {}
    for _ in range(count):
        x, y = chance.randrange(SIDE - 1), chance.randrange(SIDE - 1)
        tones |= {(x, y): 1.15, (x + 1, y): 1, (x, y + 1): 0.9, (x + 1, y + 1): 0.7}
    return lambda x, y: shade(fleck, tones[x, y]) if (x, y) in tones else body(x, y)


def birch_bark(x: int, y: int) -> Color:
    scars = {1: range(2, 6), 4: range(10, 15), 8: range(5, 8), 11: range(0, 3), 13: range(9, 12)}
    return (66, 62, 58) if x in scars.get(y, ()) else mottled(41, (206, 204, 192), (238, 236, 226), 2, 8)(x, y)


def chest(x: int, y: int) -> Color:
    if 7 <= x <= 8 and 4 <= y <= 8:
        return (236, 200, 96)
    return (70, 46, 28) if y == 5 else mottled(43, (140, 92, 46), (176, 122, 62), 2, 16)(x, y)


def panes(x: int, y: int) -> Color:
    if x in (7, 8) or y == 7:
        return (112, 76, 46)
    return (196, 222, 236, 200) if (x + y) % 7 == 1 else (52, 76, 104, 170)


def blades(seed: int, dark: Color, light: Color, count: int, tallest: int, head: Color | None = None) -> Pattern:
    """Stalks that lean outward, on nothing; with a `head`, each ends in a flower."""
    chance = random.Random(seed)
    pixels: dict[tuple[int, int], Color] = {}
    for stalk in range(count):
        foot, height = 6 + (stalk + chance.random()) * 4 / count, chance.randint(tallest // 2, tallest)
        lean = (foot - 8) / 4 + chance.uniform(-0.15, 0.15)
        for up in range(height):
            tip = (int(foot + lean * up * up / height), SIDE - 1 - up)
            pixels[tip] = mix(dark, light, up / tallest)
        if head:
            pixels |= {(tip[0] + dx, tip[1] + dy): head for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))}
            pixels[tip] = (250, 214, 90)
    return lambda x, y: pixels.get((x, y), (*dark[:3], 0))


def wheat(stage: int) -> Pattern:
    """A row of stalks, from shoots at stage 0 to golden ears at 3."""
    chance = random.Random(91)
    tip = mix((132, 178, 84), (232, 196, 92), (stage / 3) ** 2)
    pixels: dict[tuple[int, int], Color] = {}
    for x in range(1, SIDE, 3):
        height = round((3.5 + 3.8 * stage) * chance.uniform(0.75, 1))
        for up in range(height):
            pixels[x, SIDE - 1 - up] = shade(tip, 0.62 + 0.3 * up / height)
        for up in range(height - 2 * max(stage - 1, 0) - 1, height):
            pixels[x + (1 if up % 2 else -1), SIDE - 1 - up] = tip
    return lambda x, y: pixels.get((x, y), (*tip[:3], 0))


def ladder(x: int, y: int) -> Color:
    if x in (2, 3, 12, 13):
        return shade((150, 108, 64), 1 if x % 2 == 0 else 0.8)
    return shade((184, 140, 88), 1 if y % 4 == 1 else 0.8) if 1 <= x <= 14 and y % 4 in (1, 2) else (150, 108, 64, 0)


def cracks(stages: int) -> Pattern:
    """A column of squares, in each of which the cracks have run farther from the middle."""
    chance = random.Random(89)
    reached: dict[tuple[int, int], int] = {}
    for arm in range(6):
        x, y, heading = 7.5, 7.5, arm * math.tau / 6
        for length in range(9):
            heading += chance.uniform(-0.5, 0.5)
            x, y = x + math.cos(heading), y + math.sin(heading)
            reached.setdefault((round(x), round(y)), length * stages // 9)
    return lambda x, y: (24, 20, 18, 200 if reached.get((x, y % SIDE), stages) <= y // SIDE else 0)


def landscape(dirt: Pattern, stone: Pattern) -> dict[str, Pattern]:
    """What only the block sample has."""
    turfs = {
        "moss": mottled(45, (72, 108, 58), (108, 140, 72)),
        "steppe": mottled(47, (146, 148, 76), (182, 174, 98)),
        "heath": mottled(49, (82, 112, 78), (118, 140, 96)),
    }
    return {
        **{f"{name}_top": turf for name, turf in turfs.items()},
        **{f"{name}_side": capped(turf, dirt) for name, turf in turfs.items()},
        "gravel": flecked(51, mottled(51, (122, 118, 110), (160, 154, 142), 8), (172, 168, 160), 12),
        "path": flecked(53, mottled(53, (158, 132, 94), (186, 162, 120), 8), (176, 166, 148), 6),
        "granite": mottled(55, (104, 102, 106), (140, 136, 136), 4, 8),
        "sandstone": mottled(57, (196, 156, 106), (222, 186, 134), 2, 8),
        "clay": mottled(59, (168, 100, 66), (196, 128, 86), 2, 8),
        "coal": flecked(61, stone, (44, 44, 50), 8),
        "iron": flecked(63, stone, (196, 140, 104), 7),
        "gold": flecked(65, stone, (236, 196, 72), 6),
        "birch": birch_bark,
        "birch_leaves": mottled(67, (96, 134, 60), (156, 184, 88), 8),
        "acacia": mottled(69, (84, 108, 48), (136, 152, 70), 8),
        "fronds": mottled(71, (50, 112, 56), (108, 166, 72), 16, 2),
        "cactus": mottled(73, (58, 112, 66), (104, 156, 90), 16, 1),
        "slate": courses(75, mottled(75, (72, 84, 104), (104, 118, 138)), (44, 50, 66), 4, 4),
        "thatch": courses(77, mottled(77, (168, 134, 70), (214, 182, 106), 16, 2), (132, 100, 52), 32, 8),
        "window": framed((84, 56, 34), panes),
        "chest": framed((70, 46, 28), chest),
        "ladder": ladder,
        **{f"wheat_{stage}": wheat(stage) for stage in range(4)},
        "water": mottled(93, (44, 112, 150), (110, 180, 204), 2, 8),
        "tuft": blades(79, (104, 142, 70), (168, 196, 104), 4, 10),
        "straw": blades(81, (142, 138, 72), (212, 196, 120), 4, 12),
        "poppy": blades(83, (70, 110, 56), (110, 150, 76), 1, 12, (214, 56, 48)),
        "daisy": blades(85, (70, 110, 56), (110, 150, 76), 1, 9, (246, 246, 240)),
        "bluebell": blades(87, (60, 100, 56), (100, 140, 76), 1, 10, (104, 120, 226)),
    }


def main() -> None:
    grass = mottled(1, (92, 128, 66), (134, 162, 86))
    dirt = mottled(3, (104, 74, 50), (142, 104, 70), 8)
    stone = mottled(7, (116, 114, 116), (158, 155, 150), 4, 8)
    patterns = {
        "grass_top": grass,
        "grass_side": capped(grass, dirt),
        "dirt": dirt,
        "stone": stone,
        "sand": mottled(9, (212, 190, 138), (234, 216, 168), 4, 8),
        "snow": mottled(11, (224, 232, 244), (250, 252, 255)),
        "bark": mottled(13, (72, 52, 36), (126, 94, 62), 16, 2),
        "rings": framed((92, 66, 44), rings),
        "leaves": mottled(15, (52, 94, 56), (108, 148, 76), 8),
        "autumn": mottled(17, (176, 84, 34), (236, 168, 58), 8),
        "needles": mottled(19, (26, 68, 52), (60, 116, 74), 8),
        "planks": courses(21, mottled(21, (164, 120, 72), (196, 152, 96), 2, 16), (92, 62, 36), 16, 4),
        "masonry": courses(23, mottled(23, (164, 158, 148), (198, 192, 178)), (104, 98, 94), 8, 4),
        "roof": courses(25, mottled(25, (158, 78, 62), (196, 110, 80)), (98, 36, 34), 4, 4),
        "plaster": mottled(27, (226, 216, 194), (244, 238, 220)),
        "glass": framed((226, 240, 246, 220), glint),
        "lamp": framed((70, 54, 44), glow, 2),
    }
    for name, pattern in patterns.items():
        for sample in ("blocks", "adventure"):
            save(f"{sample}/art/{name}.png", SIDE, SIDE, pattern)
    for name, pattern in landscape(dirt, stone).items():
        save(f"blocks/art/{name}.png", SIDE, SIDE, pattern)
    save("blocks/art/cracks.png", SIDE, 2 * SIDE, cracks(2))
    save("adventure/art/hedge.png", SIDE, SIDE, blossom(mottled(29, (34, 78, 48), (78, 128, 66), 8)))
    save("adventure/art/crystal.png", SIDE, SIDE, facets)


if __name__ == "__main__":
    main()
