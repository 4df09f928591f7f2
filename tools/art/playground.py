"""The playground's tiles and crate."""

import random

from png import Color, save, shade

SIZE = 64
WOOD = (206, 150, 86)


def tile(x: int, y: int) -> Color:
    """Nearly white, for materials to tint: four squares with a groove round them."""
    edge = min(x, y, SIZE - 1 - x, SIZE - 1 - y)
    checker = (x * 2 // SIZE + y * 2 // SIZE) % 2
    return shade((255, 255, 255), 0.84 if edge == 0 else 1 - 0.045 * checker)


def crate(x: int, y: int) -> Color:
    edge = min(x, y, SIZE - 1 - x, SIZE - 1 - y)
    brace = abs(x - y)
    along_x = edge < 8 and edge in (y, SIZE - 1 - y)
    grain = random.Random(y if along_x else x - y if edge >= 8 and brace < 7 else x).uniform(0.94, 1.04)
    if abs(min(x, SIZE - 1 - x) - 4) + abs(min(y, SIZE - 1 - y) - 4) < 2:
        return (84, 76, 78)
    if edge in (0, 8) or (edge > 8 and brace == 7):
        return shade(WOOD, 0.52)
    if edge < 8 or brace < 7:
        return shade(WOOD, 1.08 * grain)
    return shade(WOOD, 0.55 if x % 12 == 8 else 0.84 * grain)


if __name__ == "__main__":
    save("playground/tile.png", SIZE, SIZE, tile)
    save("playground/crate.png", SIZE, SIZE, crate)
