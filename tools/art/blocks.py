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
    save("adventure/art/hedge.png", SIDE, SIDE, blossom(mottled(29, (34, 78, 48), (78, 128, 66), 8)))
    save("adventure/art/crystal.png", SIDE, SIDE, facets)


if __name__ == "__main__":
    main()
