"""The survival game's aeronaut, sheep, hen and murk. They face +Z."""

import math

import hero
import hero_clips
import lamb
from glb import Frame, Joint, Model, Part, euler, save
from hero import INK, Sculptor

WOOL, PALE = (246, 240, 226), (250, 250, 250)
SIDES = (("L", 1), ("R", -1))


def aeronaut() -> Model:
    """The hero, with a coat that each player tints, and an arm that swings."""
    s = Sculptor()
    hero.sculpt_head(s)
    hero.sculpt_body(s)
    for side, x in hero_clips.SIDES:
        hero.sculpt_limbs(s, side, x)
    for vertex in s.model.vertices:
        vertex.color = PALE if vertex.color == hero.COAT else vertex.color
    rest = hero_clips.idle(0)
    back = rest | {"swing.R": 150, "elbow.R": 60, "twist": -12}
    blow = rest | {"swing.R": 45, "elbow.R": 10, "twist": 14, "lean": 14}
    swing = hero_clips.keyed((0, rest), (0.35, back), (0.6, blow), (1, rest))
    s.model.clips = hero_clips.all_clips() | {"swing": (0.36, [hero_clips.frame(swing(i / 14)) for i in range(15)])}
    s.model.parts = {PALE: Part("coat")}
    return s.model


def sheep() -> Model:
    s, face = Sculptor(), (74, 62, 66)
    joints = [Joint("root", None, (0, 0, 0)), Joint("body", "root", (0, 0.5, 0)), Joint("head", "body", (0, 0.6, 0.3))]
    s.model = Model(joints + [Joint(leg, "body", (0.15 * x, 0.34, 0.22 * z)) for leg, x, z in lamb.LEGS])
    s.blob((232, 204, 190), "body", (0, 0.52, 0), (0.22, 0.2, 0.38), boxy=0.8)
    for i in range(26):
        z = 1 - (i + 0.5) / 13
        out = math.sqrt(1 - z * z)
        s.blob(
            WOOL, "body", (0.2 * out * math.sin(i * 2.4), 0.57 + 0.16 * out * math.cos(i * 2.4), 0.32 * z), (0.16,) * 3
        )
    s.blob(face, "head", (0, 0.74, 0.54), (0.125, 0.135, 0.16), boxy=0.8)
    s.blob(PALE, "head", (0, 0.86, 0.49), (0.13, 0.08, 0.12))
    s.blob((226, 150, 150), "head", (0, 0.71, 0.695), (0.03, 0.02, 0.015))
    for _, x in SIDES:
        s.blob(face, "head", (0.17 * x, 0.77, 0.48), (0.075, 0.028, 0.04), turn=euler(0, 0, -25 * x))
        s.blob(PALE, "head", (0.075 * x, 0.785, 0.655), (0.032, 0.036, 0.02))
        s.blob(INK, "head", (0.075 * x, 0.785, 0.672), (0.017, 0.021, 0.01))
    for leg, x, z in lamb.LEGS:
        rings = [((0.15 * x, y, 0.22 * z), r, r, {leg: 1.0}) for y, r in ((0.0, 0.0), (0.0, 0.05), (0.45, 0.06))]
        s.loft(face, rings, sides=6)
    s.model.clips["idle"] = (5.0, [lamb.graze(i / 48) for i in range(49)])
    s.model.clips["walk"] = (0.55, [lamb.trot(i / 16) for i in range(17)])
    s.model.parts = {WOOL: Part("wool")}
    return s.model


def hen() -> Model:
    s, brown, red, yellow = Sculptor(), (204, 120, 62), (226, 60, 52), (246, 190, 70)
    joints = [Joint("root", None, (0, 0, 0)), Joint("body", "root", (0, 0.25, 0)), Joint("head", "body", (0, 0.3, 0.1))]
    s.model = Model(joints + [Joint(f"leg.{side}", "root", (0.06 * x, 0.18, 0)) for side, x in SIDES])
    s.blob(brown, "body", (0, 0.29, 0), (0.15, 0.14, 0.19))
    s.blob((84, 62, 58), "body", (0, 0.42, -0.18), (0.05, 0.13, 0.07), turn=euler(-30))
    s.blob((232, 170, 96), "head", (0, 0.46, 0.14), (0.08, 0.12, 0.085))
    s.blob(red, "head", (0, 0.59, 0.15), (0.016, 0.045, 0.06))
    s.blob(red, "head", (0, 0.45, 0.225), (0.016, 0.03, 0.016))
    s.blob(yellow, "head", (0, 0.5, 0.235), (0.024, 0.018, 0.04))
    for side, x in SIDES:
        s.blob((170, 92, 52), "body", (0.14 * x, 0.3, -0.02), (0.035, 0.085, 0.13))
        s.blob(INK, "head", (0.062 * x, 0.52, 0.185), (0.013, 0.015, 0.013))
        s.blob(yellow, f"leg.{side}", (0.06 * x, 0.1, 0), (0.014, 0.1, 0.014))
        s.blob(yellow, f"leg.{side}", (0.06 * x, 0.012, 0.03), (0.035, 0.012, 0.05))
    pecks = [max(0, math.sin(i * math.pi / 4)) * (i < 16) for i in range(41)]
    s.model.clips["idle"] = (3.0, [Frame({"body": euler(30 * peck), "head": euler(55 * peck)}, {}) for peck in pecks])
    swings = [math.sin(i * math.pi / 6) for i in range(13)]
    steps = [
        {f"leg.{side}": euler(40 * swing * x) for side, x in SIDES} | {"head": euler(12 * swing)} for swing in swings
    ]
    s.model.clips["walk"] = (0.35, [Frame(step, {}) for step in steps])
    return s.model


def murk() -> Model:
    """A stooping shadow with long arms, in a mask of bone."""
    s, fur, bone, eye = Sculptor(), (46, 40, 78), (206, 202, 214), (130, 240, 255)
    joints = [Joint("root", None, (0, 0, 0)), Joint("body", "root", (0, 0.5, 0))]
    joints += [Joint(f"arm.{side}", "body", (0.36 * x, 1.1, 0.1)) for side, x in SIDES]
    s.model = Model(joints + [Joint(f"leg.{side}", "root", (0.17 * x, 0.5, 0)) for side, x in SIDES])
    s.blob(fur, "body", (0, 0.92, 0.03), (0.38, 0.52, 0.34), turn=euler(16))
    for i in range(9):
        place = (0.24 * math.sin(i * 2.4), 0.7 + i * 0.075, -0.24 + i * 0.017)
        s.blob((68, 56, 112), "body", place, (0.07, 0.16, 0.07), turn=euler(-55, 0, -place[0] * 130))
    s.blob(bone, "body", (0, 1.12, 0.36), (0.21, 0.25, 0.09), boxy=0.9)
    for side, x in SIDES:
        s.blob(INK, "body", (0.09 * x, 1.15, 0.425), (0.07, 0.06, 0.025), turn=euler(0, 12 * x, 22 * x))
        s.blob(eye, "body", (0.09 * x, 1.15, 0.445), (0.042, 0.034, 0.018), turn=euler(0, 12 * x, 22 * x))
        s.blob(bone, "body", (0.2 * x, 1.48, 0.27), (0.032, 0.2, 0.032), turn=euler(0, 0, -24 * x))
        s.blob(bone, "body", (0.31 * x, 1.51, 0.27), (0.022, 0.1, 0.022), turn=euler(0, 0, -70 * x))
        s.blob(fur, f"arm.{side}", (0.43 * x, 0.72, 0.13), (0.095, 0.44, 0.1), turn=euler(0, 0, 7 * x))
        s.blob(fur, f"leg.{side}", (0.17 * x, 0.28, 0), (0.11, 0.29, 0.13))
        for claw in (-1, 0, 1):
            s.blob(bone, f"arm.{side}", (0.47 * x, 0.27, 0.13 + claw * 0.05), (0.016, 0.09, 0.016))

    def pose(stride: float, arms: float, lean: float) -> Frame:
        turns = {f"leg.{side}": euler(34 * stride * x) for side, x in SIDES}
        turns |= {f"arm.{side}": euler(-arms - 24 * stride * x) for side, x in SIDES}
        return Frame(turns | {"body": euler(lean, 0, 7 * stride)}, {})

    waves = [math.sin(i * math.pi / 8) for i in range(17)]
    s.model.clips["idle"] = (2.4, [pose(0, 6 + 4 * wave, 3 * wave) for wave in waves])
    s.model.clips["walk"] = (0.7, [pose(wave, 22, 12) for wave in waves])
    blow = ((10, 5), (90, -6), (150, -14), (165, -18), (170, -20), (40, 32), (15, 20), (10, 5))
    s.model.clips["strike"] = (0.85, [pose(0, arms, lean) for arms, lean in blow])
    s.model.parts = {eye: Part("eyes", (0.4, 0.9, 1))}
    return s.model


def main() -> None:
    for make in (aeronaut, sheep, hen, murk):
        save(f"survival/art/{make.__name__}.glb", make())


if __name__ == "__main__":
    main()
