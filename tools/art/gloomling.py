"""The adventure's creature: a horned ball of dusk that waddles. It faces +Z."""

import math

from glb import Frame, Joint, Model, euler, save
from hero import Sculptor

FUR, BELLY, HORN, EYE, INK = (72, 52, 122), (132, 104, 186), (246, 232, 200), (255, 226, 90), (24, 18, 36)
FEET = (("foot.L", 1), ("foot.R", -1))


def waddle(phase: float, vigour: float) -> Frame:
    swing = math.sin(2 * math.pi * phase)
    shifts = {
        foot: (0.0, max(0, x * swing) * 0.12 * vigour, x * math.cos(2 * math.pi * phase) * -0.2 * vigour)
        for foot, x in FEET
    }
    shifts["body"] = (0, abs(swing) * (0.02 + 0.1 * vigour), 0)
    return Frame({"body": euler(10 * vigour, 0, (2 + 9 * vigour) * swing)}, shifts)


def main() -> None:
    s = Sculptor()
    joints = [Joint("root", None, (0, 0, 0)), Joint("body", "root", (0, 0.3, 0))]
    s.model = Model(joints + [Joint(foot, "root", (0.18 * x, 0.08, 0)) for foot, x in FEET])
    s.blob(FUR, "body", (0, 0.52, 0), (0.42, 0.4, 0.38), boxy=0.85)
    s.blob(BELLY, "body", (0, 0.38, 0.2), (0.27, 0.2, 0.2))
    s.blob(FUR, "body", (0, 0.32, -0.42), (0.09, 0.09, 0.16))
    for foot, x in FEET:
        s.blob(INK, foot, (0.18 * x, 0.07, 0.05), (0.11, 0.07, 0.17))
        s.blob(HORN, "body", (0.27 * x, 0.93, 0.03), (0.055, 0.17, 0.055), turn=euler(0, 0, -25 * x))
        s.blob(EYE, "body", (0.16 * x, 0.64, 0.34), (0.1, 0.075, 0.05), turn=euler(0, 0, 20 * x))
        s.blob(INK, "body", (0.15 * x, 0.635, 0.383), (0.025, 0.05, 0.015))
    for name, seconds, vigour in (("idle", 2.0, 0), ("walk", 0.6, 1)):
        s.model.clips[name] = (seconds, [waddle(i / 16, vigour) for i in range(17)])
    save("adventure/art/gloomling.glb", s.model)


if __name__ == "__main__":
    main()
