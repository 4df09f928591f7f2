"""The adventure's sheep. It faces +Z."""

import math

from glb import Frame, Joint, Model, euler, save
from hero import Sculptor

WOOL, SKIN, EYE, BELL = (244, 238, 224), (66, 54, 58), (255, 255, 255), (240, 186, 60)
LEGS = (("fore.L", 1, 1), ("fore.R", -1, 1), ("hind.L", 1, -1), ("hind.R", -1, -1))


def trot(phase: float) -> Frame:
    swing = math.sin(2 * math.pi * phase)
    turns = {leg: euler(32 * swing * x * z) for leg, x, z in LEGS}
    return Frame(turns | {"head": euler(5 * swing)}, {"body": (0, 0.03 * abs(swing), 0)})


def graze(phase: float) -> Frame:
    down = min(1, 2.2 * math.sin(math.pi * phase) ** 2)
    nibble = 4 * down * math.sin(16 * math.pi * phase)
    return Frame({"head": euler(62 * down + nibble)}, {"head": (0, -0.12 * down, 0.04 * down)})


def main() -> None:
    s = Sculptor()
    joints = [Joint("root", None, (0, 0, 0)), Joint("body", "root", (0, 0.5, 0)), Joint("head", "body", (0, 0.6, 0.3))]
    s.model = Model(joints + [Joint(leg, "body", (0.15 * x, 0.34, 0.22 * z)) for leg, x, z in LEGS])
    s.blob(WOOL, "body", (0, 0.54, 0), (0.31, 0.28, 0.43), boxy=0.7)
    s.blob(WOOL, "body", (0, 0.64, -0.44), (0.05, 0.05, 0.05))
    s.blob(SKIN, "head", (0, 0.72, 0.5), (0.12, 0.13, 0.16), boxy=0.8)
    s.blob(WOOL, "head", (0, 0.83, 0.44), (0.13, 0.08, 0.12))
    s.blob(BELL, "head", (0, 0.54, 0.46), (0.045, 0.05, 0.045))
    for x in (1, -1):
        s.blob(SKIN, "head", (0.16 * x, 0.76, 0.43), (0.05, 0.025, 0.035), turn=euler(0, 0, -20 * x))
        s.blob(EYE, "head", (0.08 * x, 0.76, 0.61), (0.025, 0.028, 0.02))
    for leg, x, z in LEGS:
        rings = [((0.15 * x, y, 0.22 * z), r, r, {leg: 1.0}) for y, r in ((0.0, 0.0), (0.0, 0.05), (0.38, 0.06))]
        s.loft(SKIN, rings, sides=6)
    s.model.clips["idle"] = (5.0, [graze(i / 48) for i in range(49)])
    s.model.clips["walk"] = (0.55, [trot(i / 16) for i in range(17)])
    save("adventure/art/lamb.glb", s.model)


if __name__ == "__main__":
    main()
