"""The survival game's items, furniture and balloon. An item is about a metre across, round its middle."""

import math
from collections.abc import Callable

from carver import Carver
from glb import Part, Vec, euler, save

WOOD, TIMBER, STRAW, ROPE = (196, 148, 92), (130, 98, 70), (226, 188, 98), (206, 178, 128)
STONE, IRON, SOOT, BRASS = (142, 142, 148), (206, 216, 228), (52, 50, 62), (236, 182, 72)
CREAM, RED, TEAL, LEAF = (248, 238, 214), (220, 72, 58), (46, 138, 146), (96, 156, 66)
SUN, WATER, CRUST, GLIMMER = (255, 190, 70), (78, 168, 214), (204, 136, 64), (170, 150, 255)
GLOWS: dict[Vec, Vec] = {SUN: (1, 0.5, 0.08), GLIMMER: (0.4, 0.3, 1)}


def tool(kind: str, head: Vec) -> Carver:
    c = Carver()
    c.rod(TIMBER, (0, -0.65, 0), (0, -0.25 if kind == "sword" else 0.58, 0), 0.055)
    c.rod(RED, (0, -0.58, 0), (0, -0.34, 0), 0.068)
    if kind == "pick":
        for side in (-1, 1):
            c.rod(head, (0, 0.48, 0), (side * 0.28, 0.43, 0), 0.11, 0.085, 4)
            c.rod(head, (side * 0.26, 0.435, 0), (side * 0.56, 0.24, 0), 0.085, 0.01, 4)
    elif kind == "axe":
        c.plate(head, [(0.08, 0.32), (0.08, 0.52), (-0.15, 0.54), (-0.38, 0.66), (-0.45, 0.4), (-0.36, 0.12)], 0.08)
    elif kind == "hoe":
        c.box(head, (-0.19, 0.43, 0), (0.4, 0.07, 0.26), euler(0, 0, 22))
    else:
        c.plate(head, [(0.1, -0.25), (0.12, 0.52), (0, 0.78), (-0.12, 0.52), (-0.1, -0.25)], 0.05)
    c.box(BRASS if kind == "sword" else ROPE, (0, -0.25 if kind == "sword" else 0.46, 0), (0.2, 0.17, 0.17))
    if kind == "sword":
        c.box(BRASS, (0, -0.25, 0), (0.44, 0.08, 0.1))
    return c.turn(euler(0, 0, -35))


def shears(c: Carver) -> None:
    for side in (-1, 1):
        c.rod(IRON, (side * 0.1, -0.2, side * 0.03), (-side * 0.26, 0.6, side * 0.03), 0.1, 0.01, 4)
        c.gem(RED, (side * 0.19, -0.36, 0), (0.13, 0.22, 0.06), euler(0, 0, side * 22))
    c.gem(BRASS, (0, 0.02, 0), (0.06, 0.06, 0.13))


def pail(c: Carver, inside: Vec = SOOT) -> None:
    profile = [(-0.42, 0.3), (-0.28, 0.33), (-0.2, 0.345), (0.08, 0.39), (0.16, 0.405), (0.28, 0.42)]
    c.lathe(lambda row, _: SOOT if row % 2 else WOOD, profile, sides=10)
    c.lathe(inside, [(0.27, 0.36), (0.29, 0.36)], sides=10)
    arc = [(0.42 * math.cos(i * math.pi / 6), 0.24 + 0.36 * math.sin(i * math.pi / 6), 0.0) for i in range(7)]
    for start, end in zip(arc, arc[1:], strict=False):
        c.rod(ROPE, start, end, 0.03)


def sheaf(c: Carver, stalk: Vec, ear: Vec | None) -> None:
    for i in range(9):
        x, z = math.sin(i * 2.4) * 0.09 * math.sqrt(i), math.cos(i * 2.4) * 0.06 * math.sqrt(i)
        c.rod(stalk, (-x * 0.8, -0.55, -z), (x, 0.45, z), 0.04, 0.025, 4)
        if ear:
            c.gem(ear, (x * 1.1, 0.48, z), (0.07, 0.2, 0.07), euler(0, 0, -x * 90), 5)
    c.lathe(RED if ear else ROPE, [(-0.16, 0.11), (-0.04, 0.11)])
    c.turn(euler(0, 0, -25))


def heap(c: Carver, color: Vec, radii: Vec, count: int, spread: float) -> None:
    for i in range(count):
        out = spread * math.sqrt(i)
        c.gem(color, (math.sin(i * 2.4) * out, 0.15 - out * 0.6, math.cos(i * 2.4) * out), radii, euler(i * 40, i * 70))


def berries(c: Carver) -> None:
    heap(c, (214, 44, 66), (0.2, 0.2, 0.2), 5, 0.17)
    c.gem(LEAF, (0.14, 0.38, 0), (0.24, 0.04, 0.13), euler(0, 0, 25))


def bread(c: Carver) -> None:
    c.gem(CRUST, (0, 0, 0), (0.58, 0.24, 0.32), sides=10)
    for x in (-0.2, 0, 0.2):
        c.gem(CREAM, (x, 0.21 - abs(x) * 0.1, 0), (0.045, 0.05, 0.2), euler(0, 20))


def pie(c: Carver) -> None:
    c.lathe(CRUST, [(-0.16, 0.42), (0.06, 0.52), (0.12, 0.5)], sides=12)
    c.lathe((170, 36, 66), [(0.1, 0.43), (0.14, 0.4)], sides=12)
    for i in range(6):
        place = (i % 3 - 1) * 0.22
        c.box(STRAW, (place * (i < 3), 0.15, place * (i > 2)), (0.08, 0.04, 0.8), euler(0, 90 * (i > 2)))


def coil(c: Carver) -> None:
    points = [(0.4 * math.sin(i * 0.63), i * 0.012 - 0.2, 0.4 * math.cos(i * 0.63)) for i in range(32)]
    for i, (start, end) in enumerate(zip(points, points[1:], strict=False)):
        c.rod(ROPE if i % 2 else (186, 154, 106), start, end, 0.07, sides=5)


def cloth(c: Carver) -> None:
    for i in range(5):
        c.box(CREAM if i % 2 else RED, (i * 0.19 - 0.38, 0, 0), (0.22, 0.3, 0.7))


def crystals(c: Carver, size: float = 1, y: float = -0.45) -> None:
    for i, tall in enumerate((0.95, 0.62, 0.55, 0.48, 0.4)):
        profile = [(0, 0.09 * size), (tall * size * 0.72, 0.15 * size), (tall * size, 0.0)]
        c.lathe(SUN, profile, (0, y + 0.05, 0), euler(34 * (i > 0), i * 95), 5)
    c.gem(STONE, (0, y + 0.1, 0), (0.3, 0.1, 0.3))


def burner(c: Carver, y: float = 0) -> None:
    profile = [(-0.4, 0.2), (-0.3, 0.36), (0.0, 0.36), (0.12, 0.2), (0.36, 0.3)]
    c.lathe(lambda row, _: SOOT if row == 2 else BRASS, profile, (0, y, 0))
    c.gem(SUN, (0, y + 0.42, 0), (0.2, 0.24, 0.2))


def torch(c: Carver) -> None:
    c.rod(TIMBER, (0, -0.65, 0), (0, 0.25, 0), 0.05, 0.08)
    c.lathe(SOOT, [(0.1, 0.1), (0.25, 0.13)])
    c.lathe(SUN, [(0.25, 0.09), (0.38, 0.17), (0.52, 0.11), (0.75, 0)], sides=5)
    c.turn(euler(0, 0, -15))


def arm(c: Carver) -> None:
    """A sleeve and a gloved fist, toward -Z."""
    glove = (150, 104, 68)
    c.rod(TEAL, (0, 0, 0.9), (0, 0, -0.1), 0.17, 0.13, 8)
    c.rod(CREAM, (0, 0, -0.06), (0, 0, -0.2), 0.155, sides=8)
    c.box(glove, (0, 0, -0.32), (0.24, 0.2, 0.28))
    for finger in range(4):
        c.box(glove, (finger * 0.062 - 0.093, 0.01, -0.47), (0.06, 0.2, 0.12))
    c.box(glove, (-0.15, -0.01, -0.37), (0.08, 0.1, 0.2), euler(0, 18))


def honey(c: Carver) -> None:
    c.lathe((240, 168, 40), [(-0.4, 0.26), (-0.25, 0.38), (0.1, 0.38), (0.26, 0.26)])
    c.lathe(CREAM, [(0.18, 0.36), (0.28, 0.27), (0.4, 0.29)])
    c.lathe(RED, [(0.26, 0.3), (0.31, 0.3)])


def bench(c: Carver) -> None:
    c.box(WOOD, (0, 0.76, 0), (1, 0.14, 0.9))
    c.box(WOOD, (0, 0.25, 0), (0.8, 0.06, 0.7))
    for x in (-0.38, 0.38):
        for z in (-0.33, 0.33):
            c.box(TIMBER, (x, 0.35, z), (0.14, 0.7, 0.14))
    c.box(TEAL, (0.1, 0.37, 0), (0.4, 0.18, 0.4))
    c.rod(TIMBER, (-0.36, 0.86, 0.26), (-0.06, 0.86, -0.1), 0.025)
    c.box(IRON, (-0.06, 0.88, -0.1), (0.22, 0.09, 0.09), euler(0, -40))
    c.box(CREAM, (0.26, 0.84, 0.08), (0.3, 0.02, 0.42), euler(0, 12))


def chest(c: Carver) -> None:
    c.box(WOOD, (0, 0.24, 0), (0.88, 0.48, 0.68))
    c.box((178, 128, 78), (0, 0.6, 0), (0.9, 0.28, 0.7))
    for x in (-0.29, 0.29):
        c.box(SOOT, (x, 0.38, 0), (0.09, 0.76, 0.73))
    for z in (-0.36, 0.36):
        c.box(BRASS, (0, 0.46, z), (0.14, 0.18, 0.05))


def bed(c: Carver, end: int) -> None:
    """The half that lies toward `end` along Z. The head is toward -Z."""
    c.box(TIMBER, (0, 0.2, 0), (0.92, 0.14, 1))
    c.box(TIMBER, (0, 0.3 - end * 0.08, end * 0.45), (0.98, 0.6 - end * 0.16, 0.1))
    c.box(CREAM, (0, 0.33, -end * 0.04), (0.84, 0.16, 0.92))
    c.box(RED, (0, 0.35, -0.06 if end > 0 else 0.3), (0.9, 0.2, 0.88 if end > 0 else 0.4))
    if end < 0:
        c.gem(CREAM, (0, 0.46, -0.2), (0.32, 0.08, 0.17))


def campfire(c: Carver) -> None:
    for i in range(9):
        c.gem(STONE, (0.39 * math.sin(i * 0.7), 0.08, 0.39 * math.cos(i * 0.7)), (0.11, 0.08, 0.1), euler(0, i * 50), 5)
    for i in range(5):
        c.rod(
            TIMBER if i % 2 else SOOT, (0.28 * math.sin(i * 1.26), 0.05, 0.28 * math.cos(i * 1.26)), (0, 0.36, 0), 0.055
        )


def hive(c: Carver) -> None:
    c.lathe(TIMBER, [(0, 0.36), (0.2, 0.3)])
    for i, radius in enumerate((0.4, 0.41, 0.38, 0.31, 0.19)):
        c.gem(STRAW if i % 2 else (208, 164, 78), (0, 0.28 + i * 0.13, 0), (radius, 0.11, radius), sides=10)
    c.gem(SOOT, (0, 0.33, 0.37), (0.08, 0.07, 0.05))


def basket(c: Carver) -> None:
    for row in range(6):
        out = 1.1 + row * 0.03
        for side in range(4):
            for i in range(6):
                along, sin, cos = (i - 2.5) * out / 3, math.sin(side * math.pi / 2), math.cos(side * math.pi / 2)
                at = (out * sin + along * cos, 0.1 + row * 0.16, out * cos - along * sin)
                is_over = (i + row) % 2
                c.box(STRAW if is_over else WOOD, at, (out / 2.8, 0.18, 0.12 + 0.06 * is_over), euler(0, side * 90))
    c.box(TIMBER, (0, 0.06, 0), (2.3, 0.12, 2.3))
    corners = [(1.25, 1.25), (1.25, -1.25), (-1.25, -1.25), (-1.25, 1.25)]
    for (x, z), (x2, z2) in zip(corners, [*corners[1:], corners[0]], strict=True):
        c.rod(TEAL, (x, 1.04, z), (x2, 1.04, z2), 0.11)
        c.rod(TIMBER, (x * 0.9, 0, z * 0.9), (x, 1.15, z), 0.11)
        c.rod(TIMBER, (x, 1.1, z), (x * 0.55, 2.7, z * 0.55), 0.05)
        c.rod(TIMBER, (x * 0.55, 2.7, z * 0.55), (x2 * 0.55, 2.7, z2 * 0.55), 0.05)
        c.rod(SOOT, (x * 0.55, 2.7, z * 0.55), (0, 2.7, 0), 0.03)
        c.gem(ROPE, ((x + x2) * 0.56, 0.55, (z + z2) * 0.56), (0.2, 0.28, 0.2))


def gore(row: int, side: int) -> Vec:
    return TEAL if row in (0, 6) else BRASS if row in (5, 7) else RED if side // 2 % 2 else CREAM


def envelope(c: Carver) -> None:
    profile = [(4.2, 1.0), (4.9, 1.35), (6.0, 2.3), (7.2, 3.35), (8.4, 4.2), (9.3, 4.6), (9.5, 4.66), (10.4, 4.8)]
    profile += [(10.6, 4.8), (11.8, 4.55), (13.0, 3.85), (14.0, 2.7), (14.6, 1.4), (14.8, 0.0)]
    c.lathe(gore, profile, sides=32)
    for i in range(8):
        x, z = math.sin(i * math.pi / 4 + 0.39), math.cos(i * math.pi / 4 + 0.39)
        c.rod(ROPE, (math.copysign(0.69, x), 2.7, math.copysign(0.69, z)), (x * 1.3, 4.8, z * 1.3), 0.025)


def wreck(c: Carver) -> None:
    """The envelope, lying in folds toward -X."""
    rings = []
    for row, wide in enumerate((0.5, 0.8, 1.4, 2.0, 2.5, 2.7, 2.75, 2.8, 2.8, 2.6, 2.1, 1.3, 0.3)):
        x = -1.4 - row * 0.62 + 0.35 * (row > 5) + 0.35 * (row > 7)
        ring = []
        for side in range(32):
            angle = side * math.pi / 16
            fold = 0.55 + 0.3 * math.sin(side * 1.7 + row * 0.6) + 0.25 * math.sin(row * 1.1 + side * 0.4)
            ring.append(
                (
                    x,
                    max(math.sin(angle), 0) * fold * wide * 0.36 + 0.02,
                    math.cos(angle) * wide + math.sin(row * 0.5) * 0.6,
                )
            )
        rings.append(ring)
    c.skin(gore, rings)


def main() -> None:
    makers: dict[str, Callable[[Carver], None]] = {
        "items/shears": shears,
        "items/torch": torch,
        "items/pail": pail,
        "items/water_pail": lambda c: pail(c, WATER),
        "items/stick": lambda c: c.rod(TIMBER, (-0.4, -0.5, 0), (0.4, 0.5, 0), 0.08, 0.06),
        "items/straw": lambda c: sheaf(c, (164, 184, 88), None),
        "items/grain": lambda c: sheaf(c, STRAW, (246, 206, 104)),
        "items/seeds": lambda c: heap(c, (196, 190, 104), (0.09, 0.16, 0.07), 8, 0.15),
        "items/coal": lambda c: heap(c, SOOT, (0.3, 0.26, 0.24), 3, 0.2),
        "items/wool": lambda c: heap(c, CREAM, (0.28, 0.26, 0.28), 6, 0.14),
        "items/glimmer": lambda c: heap(c, GLIMMER, (0.12, 0.26, 0.12), 3, 0.2),
        "items/ingot": lambda c: c.box(IRON, (0, 0, 0), (0.95, 0.3, 0.42)),
        "items/egg": lambda c: c.gem((244, 222, 186), (0, 0, 0), (0.3, 0.4, 0.3), sides=10),
        "items/berries": berries,
        "items/bread": bread,
        "items/pie": pie,
        "items/rope": coil,
        "items/cloth": cloth,
        "items/sunstone": crystals,
        "items/burner": burner,
        "blocks/crystal": lambda c: crystals(c, 0.95, 0),
        "blocks/bench": bench,
        "blocks/chest": chest,
        "blocks/bed": lambda c: bed(c, 1),
        "blocks/bed_head": lambda c: bed(c, -1),
        "blocks/campfire": campfire,
        "arm": arm,
        "basket": basket,
        "envelope": envelope,
        "wreck": wreck,
        "../mods/bees/hive": hive,
        "../mods/bees/honey": honey,
    }
    carved = {f"items/{kind}": tool(kind, STONE) for kind in ("pick", "axe", "hoe")}
    carved |= {f"items/iron_{kind}": tool(kind, IRON) for kind in ("pick", "axe", "sword")}
    carved["items/wooden_pick"] = tool("pick", WOOD)
    for name, make in makers.items():
        make(carved.setdefault(name, Carver()))
    for name, carver in carved.items():
        colors = {vertex.color for vertex in carver.model.vertices}
        if len(colors) > 1:
            carver.model.parts = {color: Part("glow", glow) for color, glow in GLOWS.items() if color in colors}
        save(f"survival/art/{name}.glb", carver.model)


if __name__ == "__main__":
    main()
