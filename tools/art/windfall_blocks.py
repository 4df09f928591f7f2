"""The survival game's textures: soft, painted and 64 pixels a side."""

import math
from collections.abc import Sequence

from canvas import SIDE, Canvas, courses, save_frames, scales, stones
from paint import gradient, noise, ramp
from png import Color, mix, save, shade

Tones = Sequence[Color]
GRASS = [(96, 142, 60), (114, 158, 64), (134, 172, 72)]
BLADE = [(84, 132, 56), (122, 166, 66), (176, 200, 96)]
EARTH = [(106, 76, 56), (124, 90, 62), (138, 104, 72)]
ROCK = [(118, 120, 128), (136, 136, 138), (152, 149, 144)]
WOOD = [(168, 120, 72), (188, 140, 86), (202, 158, 102)]
TIMBER = [(98, 76, 62), (120, 94, 72), (138, 112, 84)]
STRAW = [(172, 128, 58), (208, 168, 80), (232, 200, 116)]
IRON = (58, 56, 66)


def flecked(canvas: Canvas, tones: Tones, count: int, length: float, width: float, turn: float = 180) -> Canvas:
    dice = canvas.dice
    for x, y in canvas.scatter(count):
        tone = [*gradient(tones, dice.random())[:3], 170]
        canvas.dab(tone, x, y, length * dice.uniform(0.6, 1.2), width, dice.uniform(-turn, turn), point=0.8)
    return canvas


def pebbled(canvas: Canvas, tones: Tones, count: int, size: float) -> Canvas:
    for x, y in canvas.scatter(count):
        tone, own = gradient(tones, canvas.dice.random()), size * canvas.dice.uniform(0.6, 1.2)
        turn = canvas.dice.uniform(50, 130)
        canvas.dab((30, 22, 34, 70), x + 0.5, y + 1.3, own * 1.4, own, turn)
        canvas.dab(tone, x, y, own * 1.4, own, turn, point=0.6)
        canvas.dab(shade(tone, 1.2), x - own * 0.12, y - own * 0.18, own * 0.8, own * 0.4, turn)
    return canvas


def fringe() -> Canvas:
    canvas = Canvas(3)
    for color, drop in (((40, 28, 30, 90), 3), (GRASS[0], 0), (GRASS[1], -4)):
        for i in range(10):
            length = 16 + 9 * math.sin(i * 2.4 + (drop < 0)) ** 2
            canvas.dab(color, i * 6.4 + 3 * (drop < 0), 12 + drop + length / 2 - 8, length, 9, point=0.7)
    canvas.box(GRASS[1], 0, 0, SIDE, 9)
    canvas.colors[SIDE * 40 :] = [(0, 0, 0, 0)] * (SIDE * 24)
    return canvas


def foliage(seed: int, tones: Tones, length: float = 19, width: float = 12) -> Canvas:
    """Three layers of leaves, each lighter and sparser than the one under it."""
    canvas = Canvas(seed, shade(tones[0], 0.92))
    for layer, count in enumerate((25, 20, 12)):
        for x, y in canvas.scatter(round(count * 150 / length / width)):
            tone, turn = gradient(tones, (layer + canvas.dice.random()) / 3), canvas.dice.uniform(-60, 60)
            canvas.dab(shade(tone, 0.84), x + 0.4, y + 1.2, length, width, turn, point=0.85)
            canvas.dab(tone, x, y, length, width, turn, point=0.85)
    return canvas


def grained(canvas: Canvas, angle: float) -> Canvas:
    for x, y in canvas.scatter(49):
        tone = (70, 40, 24, 34) if canvas.dice.random() < 0.6 else (255, 230, 180, 30)
        canvas.dab(tone, x, y, canvas.dice.uniform(14, 34), 1.3, angle)
    return canvas


def rings() -> Canvas:
    wobble = noise(4, 4, 1)

    def shader(x: float, y: float) -> tuple[Color, float]:
        out = (abs(x - 32) ** 3 + abs(y - 32) ** 3) ** (1 / 3) + 2 * wobble(x / SIDE, y / SIDE)
        return mix(gradient(WOOD, 0.6 + 0.4 * math.sin(out * 0.95)), TIMBER[1], ramp(27, 29, out)), 0

    return Canvas(4).cover(shader)


def framed(canvas: Canvas, width: int) -> Canvas:
    beam = grained(Canvas(8).wash(TIMBER[1:]), 0)
    for i in range(SIDE**2):
        edge = min(i % SIDE, i // SIDE, SIDE - 1 - i % SIDE, SIDE - 1 - i // SIDE)
        if edge < width:
            canvas.colors[i] = shade(beam.colors[i], 0.8 if edge == width - 1 else 1)
    return canvas


def thatch() -> Canvas:
    canvas = Canvas(12, STRAW[0])
    for row in (3, 2, 1, 0):
        for color, drop in (((70, 44, 24, 70), 4), (None, 0)):
            for i in range(32):
                tone = color or gradient(STRAW, canvas.dice.uniform(0.3, 1))
                y = row * 16 + 8 + drop + canvas.dice.uniform(-1.5, 1.5)
                canvas.dab(tone, i * 2, y, 17, 3, canvas.dice.uniform(-7, 7), point=0.3)
    return canvas


def door(is_top: bool) -> Canvas:
    canvas = grained(Canvas(14).wash([(52, 112, 116), (66, 134, 132)], 2, 4), 0)
    for x in (16, 32, 48):
        canvas.box((24, 52, 62, 170), x - 1, 0, x + 1, SIDE)
    for left in (0, 59):
        canvas.box(TIMBER[1], left, 0, left + 5, SIDE, 1)
    canvas.box(TIMBER[1], 0, 0 if is_top else 59, SIDE, 5 if is_top else SIDE, 1)
    if is_top:
        canvas.dab(TIMBER[1], 32, 30, 32, 32)
        canvas.dab((250, 222, 150), 32, 30, 24, 24)
        canvas.box(TIMBER[1], 31, 17, 33, 43)
        canvas.box(TIMBER[1], 19, 29, 45, 31)
    else:
        canvas.box(IRON, 5, 38, 59, 42, 1)
        canvas.dab((240, 192, 80), 51, 7, 7, 7)
    return canvas.lit()


def mouth(wall: Canvas, inside: Tones) -> Canvas:
    """A furnace's arch."""
    canvas = wall.copy()
    for i in range(SIDE**2):
        x, y = i % SIDE + 0.5, i // SIDE + 0.5
        out = math.hypot(x - 32, min(y - 36, 0))
        if y < 56 and out < 22:
            brick = shade(wall.at(9, 8), 0.6 if math.atan2(y - 36, x - 32) * 3 % 1 < 0.15 else 1.2)
            canvas.colors[i] = [*(gradient(inside, ramp(22, 56, y)) if out < 16 else brick)[:3], 255]
    return canvas


def flame(canvas: Canvas, phase: float, y: float, size: float) -> Canvas:
    for tone, share in (((255, 112, 36), 1.0), ((255, 186, 64), 0.72), ((255, 244, 190), 0.42)):
        for side in (-1, 1, 0):
            flicker = math.sin(2 * math.pi * phase + side * 2.1)
            tall = size * share * (1 - 0.3 * abs(side) + 0.12 * flicker)
            x = 32 + side * size * share * 0.13
            canvas.dab(tone, x, y - tall / 2, tall, size * share * 0.42, side * 12 + flicker * 7, point=0.95)
    return canvas


def torch() -> Canvas:
    canvas = Canvas(1, tiles=False)
    canvas.stem(TIMBER[1:], 32, 38, 0, 4.5, -0.3)
    canvas.box(IRON, 28, 25, 36, 30)
    return canvas


def blades(seed: int, tones: Tones, count: int, height: float, width: float = 3.4) -> Canvas:
    canvas = Canvas(seed, tiles=False)
    for _ in range(count):
        out = canvas.dice.uniform(-1, 1)
        lean = out * 9 + canvas.dice.uniform(-5, 5)
        canvas.stem(tones, 32 + out * 19, height * canvas.dice.uniform(0.5, 1), lean, width)
    return canvas


def flowers(seed: int, petal: Color, heart: Color, petals: int, size: float) -> Canvas:
    canvas = blades(seed, BLADE, 7, 20)
    for x, height, lean in ((22, 27, -8), (33, 42, 2), (41, 32, 9)):
        top = canvas.stem(BLADE[:2], x, height, lean, 2.2, 0.2)
        for i in range(petals):
            turn = 2 * math.pi * i / petals
            middle = top[0] + math.sin(turn) * size / 2, top[1] - math.cos(turn) * size * 0.42
            tone = shade(petal, 0.93 + 0.07 * math.cos(turn))
            canvas.dab(tone, *middle, size, size * 4.4 / petals, math.degrees(turn))
        canvas.dab(heart, *top, 4, 4)
    return canvas


def spikes(canvas: Canvas, stalk: Tones, ear: Tones, count: int, height: float, beads: int, size: float) -> Canvas:
    """Stalks that end in rows of grains or bells."""
    for i in range(count):
        x, lean = 32 + (i + 0.5 - count / 2) * min(48 / count, 12), canvas.dice.uniform(-5, 5)
        own = height * canvas.dice.uniform(0.78, 1)
        canvas.stem(stalk, x, own, lean, 2, 0.2)
        for bead in range(beads, -1, -1):
            t, side = 1 - bead * size * 0.36 / own, (bead % 2 * 2 - 1) * min(1, bead / 3)
            place = x + lean * t * t + side * size * 0.3, SIDE - own * t
            canvas.dab(gradient(ear, 1 - bead / beads), *place, size, size * 0.6, side * 38)
    return canvas


def fern() -> Canvas:
    canvas, tones = Canvas(31, tiles=False), [(48, 104, 60), (104, 160, 76)]
    for lean, height in ((-25, 26), (25, 28), (-14, 42), (13, 45)):
        canvas.stem(tones, 32, height, lean, 1.8)
        for step in range(3, 12):
            t = step / 11
            turn = math.degrees(math.atan2(2 * lean * t, height)) + 90
            canvas.dab(gradient(tones, t), 32 + lean * t * t, SIDE - height * t, 19 * (1.2 - t), 3.2, turn, point=1)
    return canvas


def bush(tones: Tones, radius: float, y: float) -> Canvas:
    canvas = Canvas(33, tiles=False)
    canvas.stem(TIMBER, 32, SIDE - y, 0, 4, 0.4)
    for i in range(70):
        turn, out = i * 2.4, radius * math.sqrt(1 - i / 70)
        tone = gradient(tones, 0.25 + i / 140 + math.cos(turn) * out / radius * 0.3)
        canvas.dab(tone, 32 + math.sin(turn) * out, y - math.cos(turn) * out * 0.85, 11, 7, math.degrees(turn), point=1)
    return canvas


def berries(canvas: Canvas) -> Canvas:
    for i in range(13):
        x, y = 32 + math.sin(i * 2.4) * 6 * math.sqrt(i), 41 + math.cos(i * 2.4) * 4.6 * math.sqrt(i)
        canvas.dab((214, 44, 66), x, y, 6, 6)
        canvas.dab((255, 170, 160), x - 1, y - 1, 2, 2)
    return canvas


def toadstools() -> Canvas:
    canvas = Canvas(35, tiles=False)
    for x, height, size in ((22, 13, 14), (38, 23, 22)):
        top = canvas.stem([(150, 190, 200), (214, 240, 236)], x, height, 2, size / 4, 0.2)
        canvas.dab((70, 190, 226), *top, size, size / 2, 90)
        canvas.dab((190, 250, 255), top[0] - 1, top[1] - size / 9, size / 2, size / 6, 86)
    return canvas


def cracks(stage: int) -> Canvas:
    canvas = Canvas(40, tiles=False)
    for arm in range(7):
        x, y, turn = 32.0, 32.0, arm * 51.0
        for step in range(6):
            turn += canvas.dice.uniform(-38, 38)
            dx, dy = math.sin(math.radians(turn)) * 5.5, -math.cos(math.radians(turn)) * 5.5
            if step < (stage + 1) * 1.5 - arm % 2:
                canvas.dab((24, 18, 24, 215), x + dx / 2, y + dy / 2, 8, 2.6 - step * 0.3, turn, point=0.2)
            x, y = x + dx, y + dy
    return canvas


def ground() -> dict[str, Canvas]:
    rock = flecked(stones(5, ROCK, (112, 112, 122), 2, 3, 0.2), ROCK, 36, 9, 3, 100)
    soil = pebbled(flecked(Canvas(2).wash(EARTH), EARTH, 64, 8, 4), [EARTH[1], (150, 128, 104)], 9, 4)
    furrows = Canvas(6).cover(lambda x, y: (soil.at(x, y), 2.2 * math.sin(y * math.pi / 8))).lit(0.13)
    sand = [(216, 190, 134), (226, 203, 148), (234, 214, 162)]
    return {
        "grass": flecked(Canvas(1).wash(GRASS[:2] + GRASS[1:], 6), GRASS, 196, 9, 2.6),
        "fringe": fringe(),
        "dirt": soil,
        "field": furrows,
        "path": pebbled(Canvas(7).wash([(164, 142, 106), (182, 160, 120)]), [(164, 148, 122), (182, 166, 136)], 9, 4),
        "sand": flecked(Canvas(8).wash(sand, 6), sand, 100, 7, 2),
        "snow": Canvas(9).wash([(222, 230, 244), (242, 245, 250)]),
        "gravel": stones(10, [(120, 116, 116), (164, 156, 144)], (96, 92, 96), 6, 6, 0.4),
        "clay": stones(11, [(178, 104, 72), (200, 128, 88)], (164, 94, 70), 2, 4, 0.2),
        "stone": rock,
        "geode": stones(13, [(70, 62, 74), (96, 84, 92)], (255, 196, 84), 3, 3, 0.8),
        "coal": pebbled(rock.copy(), [(34, 34, 44), (58, 58, 72)], 9, 10),
        "ore": pebbled(rock.copy(), [(214, 164, 124), (240, 208, 172)], 9, 9),
    }


def buildings() -> dict[str, Canvas]:
    masonry = courses(20, [(146, 140, 134), (170, 162, 148), (186, 176, 158)], (104, 98, 98), 32, 16, 4)
    cobble = stones(21, [(120, 120, 126), (162, 158, 150)], (84, 82, 90), 3, 4, 0.8)
    glass = Canvas(22, (196, 228, 238, 44))
    for x, width in ((24, 6), (34, 2.5)):
        glass.dab((255, 255, 255, 60), x, x + 2, 40, width, 45)
    lantern = Canvas(23).cover(lambda x, y: (gradient([(255, 240, 190), (255, 168, 60)], abs(y - 46) / 18), 0))
    for left in (19, 41):
        lantern.box(IRON, left, 0, left + 4, SIDE)
    lantern.box(IRON, 0, 0, SIDE, 36)
    lantern.box(IRON, 0, 60, SIDE, SIDE)
    plaster = Canvas(26).wash([(230, 218, 192), (242, 233, 212)])
    braced = plaster.copy()
    braced.dab(TIMBER[2], 32, 32, 88, 6, 45, point=0.05)
    ladder = Canvas(24)
    for y in range(5, SIDE, 16):
        ladder.box(WOOD[1], 6, y, 58, y + 5, 1)
    for x in (9, 49):
        ladder.box(TIMBER[2], x, 0, x + 6, SIDE, 2)
    return {
        "planks": grained(courses(25, WOOD, (112, 74, 50), 64, 16, 1.5), 90),
        "masonry": masonry,
        "cobble": cobble,
        "plaster": framed(plaster.copy(), 3),
        "braced": framed(braced, 3),
        "thatch": thatch(),
        "tiles": scales(27, [(184, 78, 54), (206, 98, 62), (216, 120, 76)], 16, 16, 5),
        "shingles": scales(28, [(70, 98, 122), (88, 120, 140), (104, 134, 148)], 16, 16, 2),
        "glass": framed(glass, 4),
        "door": door(False),
        "door_top": door(True),
        "furnace": mouth(cobble, [(18, 16, 22), (44, 36, 38)]),
        "furnace_lit": mouth(cobble, [(120, 30, 16), (255, 130, 36), (255, 226, 130)]),
        "furnace_glow": mouth(Canvas(0, (0, 0, 0)), [(60, 10, 4), (255, 130, 36), (255, 226, 130)]),
        "lantern": lantern,
        "iron": Canvas(0, IRON),
        "ladder": ladder.lit(),
    }


def plants() -> dict[str, Canvas]:
    birch = Canvas(41).wash([(214, 208, 196), (238, 234, 222)])
    for x, y in birch.scatter(9):
        birch.dab((66, 60, 62), x, y, birch.dice.uniform(9, 22), 3, 90, point=1)
    green, young = [(44, 96, 58), (72, 130, 60), (120, 166, 70)], [(92, 150, 62), (156, 196, 88)]
    lupin = [(98, 82, 190), (150, 120, 226), (214, 186, 250)]
    return {
        "bark": grained(stones(42, TIMBER, (84, 66, 58), 6, 2, 0.6), 0),
        "birch": birch,
        "rings": rings(),
        "cactus": flecked(Canvas(43).wash([(62, 122, 78), (104, 160, 92)], 2, 4), [(230, 226, 170)] * 2, 25, 4, 1),
        "leaves": foliage(44, [(58, 110, 56), (84, 138, 58), (124, 168, 68)]),
        "birch_leaves": foliage(45, [(104, 146, 54), (142, 176, 62), (184, 202, 86)], 16, 10),
        "maple": foliage(46, [(178, 70, 38), (222, 116, 42), (244, 172, 62)]),
        "blossom": foliage(47, [(214, 126, 156), (240, 168, 188), (254, 218, 224)], 14, 12),
        "needles": foliage(48, [(34, 78, 66), (48, 102, 76), (76, 130, 86)], 24, 7),
        "tuft": blades(50, BLADE, 18, 36),
        "fern": fern(),
        "poppy": flowers(51, (232, 62, 48), (50, 32, 44), 5, 7),
        "daisy": flowers(52, (255, 252, 242), (250, 196, 56), 9, 6.5),
        "lupin": spikes(blades(53, BLADE, 7, 20), BLADE, lupin, 3, 56, 13, 6),
        "bush": bush(green, 22, 41),
        "bush_ripe": berries(bush(green, 22, 41)),
        "sapling": bush(young, 11, 28),
        "toadstool": toadstools(),
        "wheat_0": blades(54, young, 9, 16),
        "wheat_1": blades(55, young, 13, 34, 3),
        "wheat_2": spikes(blades(56, young, 9, 34), young, [(150, 180, 76), (196, 206, 104)], 7, 48, 6, 5),
        "wheat_3": spikes(blades(57, STRAW, 9, 36), STRAW, [(224, 170, 66), (252, 220, 122)], 8, 60, 8, 6),
    }


def main() -> None:
    for name, canvas in (ground() | buildings() | plants()).items():
        save_frames(f"survival/art/blocks/{name}.png", canvas)
    phases = [i / 6 for i in range(6)]
    save_frames("survival/art/blocks/torch.png", *(flame(torch(), phase, 27, 23) for phase in phases))
    save_frames("survival/art/blocks/flame.png", *(flame(Canvas(0, (0, 0, 0)), phase, 27, 23) for phase in phases))
    save_frames("survival/art/blocks/cracks.png", *map(cracks, range(4)))
    save("survival/art/shade.png", 64, 4, lambda x, _: (10, 18, 30, 76 * (1 + math.cos(x / 63 * math.pi))))
    leaf = Canvas(0, tiles=False)
    leaf.dab((255, 255, 255), 32, 32, 58, 32, 40, point=1)
    save_frames("survival/art/leaf.png", leaf)
    heart = Canvas(0, tiles=False)
    for color, grow in (((70, 22, 34), 7), ((238, 72, 84), 0)):
        for side in (-1, 1):
            heart.dab(color, 32 + side * 8, 31, 50 + grow, 28 + grow, side * 36, point=0.56)
    heart.dab((255, 190, 186), 19, 21, 11, 6, 40)
    save_frames("survival/art/heart.png", heart)
    loaf = Canvas(0, tiles=False)
    for color, grow in (((74, 42, 24), 7), ((226, 160, 78), 0)):
        loaf.dab(color, 32, 32, 56 + grow, 34 + grow, 55, point=0.42)
    for step in (-1, 0, 1):
        loaf.dab((255, 232, 180), 30 + step * 10, 29 - step * 7, 18, 5, -25)
    save_frames("survival/art/loaf.png", loaf)


if __name__ == "__main__":
    main()
