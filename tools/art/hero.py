"""The samples' hero: an explorer 1.75 m tall who faces +Z. Run it to write hero.glb."""

import math
from collections.abc import Sequence

from glb import Joint, Model, Quat, Vec, Vertex, add, euler, rotate, save
from hero_clips import ANKLE, HIP, KNEE, SIDES, all_clips

SKIN = (244, 196, 160)
BLUSH = (240, 160, 140)
LIPS = (150, 70, 64)
HAIR = (122, 62, 36)
COAT = (38, 150, 158)
TRIM = (246, 232, 200)
SCARF = (226, 70, 56)
TROUSERS = (62, 70, 104)
LEATHER = (128, 82, 50)
SOLE = (66, 46, 38)
BRASS = (244, 194, 72)
PACK = (222, 160, 70)
GLASS = (160, 226, 244)
INK = (36, 30, 44)
WHITE = (255, 255, 255)

Weights = dict[str, float]
Ring = tuple[Vec, float, float, Weights]
"""A centre, a radius along X and one along Z."""


def skeleton() -> list[Joint]:
    joints = [
        Joint("root", None, (0, 0, 0)),
        Joint("hips", "root", (0, HIP[1], 0)),
        Joint("chest", "hips", (0, 0.98, 0)),
        Joint("head", "chest", (0, 1.3, 0)),
        Joint("scarf", "chest", (0.09, 1.3, -0.1)),
        Joint("scarf_tip", "scarf", (0.15, 1.29, -0.3)),
    ]
    for side, x in SIDES:
        joints += [
            Joint(f"arm.{side}", "chest", (x * 0.2, 1.2, 0)),
            Joint(f"forearm.{side}", f"arm.{side}", (x * 0.245, 0.99, 0)),
            Joint(f"hand.{side}", f"forearm.{side}", (x * 0.27, 0.8, 0)),
            Joint(f"thigh.{side}", "hips", (x * HIP[0], HIP[1], 0)),
            Joint(f"shin.{side}", f"thigh.{side}", (x * HIP[0], KNEE, 0)),
            Joint(f"foot.{side}", f"shin.{side}", (x * HIP[0], ANKLE, 0)),
        ]
    return joints


class Sculptor:
    def __init__(self) -> None:
        self.model = Model(skeleton())

    def loft(
        self, color: Vec, rings: Sequence[Ring], *, boxy: float = 1, sides: int = 12, turn: Quat | None = None
    ) -> None:
        """A tube through rings, bottom first. With `boxy` below 1 it is squarer. It turns about its middle."""
        first = len(self.model.vertices)
        middle = add(rings[0][0], add(rings[-1][0], rings[0][0], -1), 0.5)
        for centre, wide, deep, weights in rings:
            for i in range(sides):
                angle = 2 * math.pi * i / sides
                point = add(centre, (power(math.sin(angle), boxy) * wide, 0, power(math.cos(angle), boxy) * deep))
                point = add(middle, rotate(turn or euler(), add(point, middle, -1)))
                self.model.vertices.append(Vertex(point, color, weights))
        for ring in range(len(rings) - 1):
            for i in range(sides):
                a, b = first + ring * sides + i, first + ring * sides + (i + 1) % sides
                self.model.triangles += [(a, b, b + sides), (a, b + sides, a + sides)]

    def blob(
        self, color: Vec, joint: str, centre: Vec, radii: Vec, *, boxy: float = 1, turn: Quat | None = None
    ) -> None:
        """An egg, or with `boxy` below 1 a rounded box."""
        rows = 10 if max(radii) > 0.16 else 6 if max(radii) > 0.05 else 4
        rings: list[Ring] = []
        for row in range(rows + 1):
            angle = math.pi * row / rows
            girth, height = power(math.sin(angle), boxy), -power(math.cos(angle), boxy) * radii[1]
            rings.append((add(centre, (0, height, 0)), radii[0] * girth, radii[2] * girth, {joint: 1}))
        self.loft(color, rings, boxy=boxy, sides=rows * 2, turn=turn)

    def band(self, color: Vec, joint: str, centre: Vec, radii: Vec, *, turn: Quat | None = None) -> None:
        """A belt or a cuff: a drum with soft edges."""
        profile = [(-1.0, 0.0), (-1.0, 0.88), (-0.6, 1.0), (0.6, 1.0), (1.0, 0.88), (1.0, 0.0)]
        rings = [(add(centre, (0, y * radii[1], 0)), r * radii[0], r * radii[2], {joint: 1.0}) for y, r in profile]
        self.loft(color, rings, boxy=0.9, sides=16 if radii[0] > 0.1 else 10, turn=turn)


def power(value: float, exponent: float) -> float:
    return math.copysign(math.pow(round(abs(value), 9), exponent), value)


def between(lower: str, upper: str, share: float) -> Weights:
    return {name: weight for name, weight in ((lower, 1 - share), (upper, share)) if weight > 0}


def sculpt_head(s: Sculptor) -> None:
    s.blob(SKIN, "head", (0, 1.5, 0.015), (0.205, 0.19, 0.19), boxy=0.8)
    s.blob(SKIN, "head", (0, 1.455, 0.205), (0.024, 0.02, 0.022))
    s.blob(HAIR, "head", (0, 1.575, -0.025), (0.228, 0.175, 0.213), boxy=0.85, turn=euler(-24))
    s.blob(HAIR, "head", (0, 1.47, -0.085), (0.195, 0.125, 0.135))
    for x, y, tilt in ((-0.13, 1.605, -28), (-0.045, 1.615, -16), (0.05, 1.62, 20), (0.135, 1.605, 34)):
        s.blob(HAIR, "head", (x, y, 0.178 - abs(x) * 0.2), (0.052, 0.062, 0.04), turn=euler(-18, 0, tilt))
    for x, z, tilt in ((0.02, -0.06, -25), (-0.05, -0.1, 30)):
        s.blob(HAIR, "head", (x, 1.755, z), (0.028, 0.06, 0.035), turn=euler(-35, 0, tilt))
    s.band(SOLE, "head", (0, 1.618, -0.035), (0.236, 0.022, 0.234), turn=euler(-20))
    for _, x in SIDES:
        s.blob(SKIN, "head", (x * 0.208, 1.475, 0.02), (0.028, 0.045, 0.034))
        s.blob(INK, "head", (x * 0.082, 1.495, 0.196), (0.025, 0.04, 0.012), turn=euler(0, x * 12))
        s.blob(WHITE, "head", (x * 0.082 + 0.008, 1.511, 0.206), (0.009, 0.011, 0.005))
        s.blob(LIPS, "head", (x * 0.018, 1.402, 0.18), (0.026, 0.008, 0.012), turn=euler(0, 0, x * 20))
        s.blob(BLUSH, "head", (x * 0.13, 1.435, 0.162), (0.03, 0.018, 0.012), turn=euler(18, x * 32))
        s.band(BRASS, "head", (x * 0.07, 1.705, 0.165), (0.06, 0.028, 0.06), turn=euler(55, x * 14))
        s.blob(GLASS, "head", (x * 0.075, 1.719, 0.185), (0.045, 0.016, 0.045), turn=euler(55, x * 14))


def follow_thighs(vertex: Vertex) -> None:
    """The skirt of the coat lifts with the legs, which would otherwise come through it."""
    x, y, _ = vertex.position
    if y < 0.85:
        pull, left = (0.85 if y < 0.75 else 0.5), min(max(0.5 + x * 7, 0), 1)
        shares = {"hips": 1 - pull, "thigh.L": pull * left, "thigh.R": pull * (1 - left)}
        vertex.weights = {joint: share for joint, share in shares.items() if share > 0}


def sculpt_body(s: Sculptor) -> None:
    first = len(s.model.vertices)
    coat = [(0.72, 0.0, 0.0), (0.7, 0.205, 0.16), (0.78, 0.19, 0.148), (0.88, 0.16, 0.122), (0.98, 0.165, 0.128)]
    coat += [(1.1, 0.18, 0.138), (1.2, 0.178, 0.125), (1.27, 0.12, 0.09), (1.3, 0.0, 0.0)]
    rings = [((0.0, y, 0.0), w, d, between("hips", "chest", min(max((y - 0.9) / 0.18, 0), 1))) for y, w, d in coat]
    s.loft(COAT, rings, boxy=0.85, sides=16)
    s.band(TRIM, "hips", (0, 0.705, 0), (0.216, 0.02, 0.17))
    for vertex in s.model.vertices[first:]:
        follow_thighs(vertex)
    s.band(LEATHER, "hips", (0, 0.875, 0), (0.174, 0.03, 0.137))
    s.blob(BRASS, "hips", (0, 0.875, 0.135), (0.04, 0.034, 0.014), boxy=0.4)
    s.blob(LEATHER, "hips", (0.15, 0.82, 0.095), (0.048, 0.055, 0.035), boxy=0.5, turn=euler(-10, 45))
    for y in (1.0, 1.09):
        s.blob(BRASS, "chest", (0, y, 0.13 + (y - 1) * 0.08), (0.014, 0.014, 0.01))
    s.band(SCARF, "chest", (0, 1.29, 0.008), (0.152, 0.045, 0.14), turn=euler(8))
    s.blob(SCARF, "chest", (0, 1.225, 0.11), (0.075, 0.06, 0.035), turn=euler(-15))
    tail = [(-0.17, 0.0, 1.0), (-0.165, 0.06, 1.0), (-0.07, 0.058, 1.0), (0.0, 0.05, 0.5), (0.08, 0.042, 0.0)]
    tail += [(0.19, 0.03, 0.0), (0.2, 0.0, 0.0)]
    rings = [((0.15, 1.29 + y, -0.3), w, w * 0.25, between("scarf", "scarf_tip", share)) for y, w, share in tail]
    s.loft(SCARF, rings, sides=8, turn=euler(90, -17))
    s.blob(PACK, "chest", (0, 1.06, -0.19), (0.14, 0.15, 0.085), boxy=0.5)
    s.blob(LEATHER, "chest", (0, 1.15, -0.2), (0.145, 0.066, 0.088), boxy=0.45)
    s.blob(BRASS, "chest", (0, 1.095, -0.287), (0.022, 0.028, 0.01), boxy=0.5)
    s.band(TRIM, "chest", (0, 0.88, -0.2), (0.058, 0.17, 0.058), turn=euler(0, 0, 90))
    for _, x in SIDES:
        s.band(LEATHER, "chest", (x * 0.09, 0.88, -0.2), (0.063, 0.012, 0.063), turn=euler(0, 0, 90))
        s.band(LEATHER, "chest", (x * 0.11, 1.12, -0.005), (0.152, 0.019, 0.142), turn=euler(0, 0, 90))


def sculpt_limbs(s: Sculptor, side: str, x: float) -> None:
    arm, forearm, hand, thigh, shin, foot = (
        f"{name}.{side}" for name in ("arm", "forearm", "hand", "thigh", "shin", "foot")
    )
    sleeve = [(0.266, 0.85, 0.056, 0.0), (0.253, 0.94, 0.056, 0.0), (0.245, 0.99, 0.056, 0.5)]
    sleeve += [(0.235, 1.04, 0.059, 1.0), (0.205, 1.18, 0.068, 1.0)]
    s.loft(COAT, [((x * out, y, 0), r, r, between(forearm, arm, share)) for out, y, r, share in sleeve])
    s.blob(COAT, arm, (x * 0.198, 1.185, 0), (0.074, 0.07, 0.072))
    s.band(TRIM, forearm, (x * 0.266, 0.85, 0), (0.066, 0.024, 0.066), turn=euler(0, 0, x * 7))
    s.blob(LEATHER, hand, (x * 0.274, 0.775, 0.004), (0.054, 0.068, 0.062), boxy=0.8)
    s.blob(LEATHER, hand, (x * 0.252, 0.79, 0.056), (0.022, 0.036, 0.024), turn=euler(-25))
    out = x * HIP[0]
    leg = [(0.28, 0.062, 0.0), (KNEE - 0.06, 0.07, 0.0), (KNEE, 0.074, 0.5), (KNEE + 0.06, 0.078, 1.0), (0.8, 0.088, 1)]
    s.loft(TROUSERS, [((out, y, 0), r, r, between(shin, thigh, share)) for y, r, share in leg])
    boot = [(0.07, 0.066, 0.0), (0.14, 0.064, 0.7), (0.3, 0.074, 1.0)]
    s.loft(LEATHER, [((out, y, 0), r, r, between(foot, shin, share)) for y, r, share in boot])
    s.band(TRIM, shin, (out, 0.305, 0), (0.086, 0.028, 0.086))
    s.blob(LEATHER, foot, (out, 0.072, 0.045), (0.075, 0.06, 0.128), boxy=0.7)
    s.blob(SOLE, foot, (out, 0.02, 0.045), (0.08, 0.02, 0.134), boxy=0.6)


def main() -> None:
    sculptor = Sculptor()
    sculpt_head(sculptor)
    sculpt_body(sculptor)
    for side, x in SIDES:
        sculpt_limbs(sculptor, side, x)
    sculptor.model.clips = all_clips()
    for name in ("playground/hero.glb", "blocks/art/hero.glb", "adventure/art/hero.glb"):
        save(name, sculptor.model)


if __name__ == "__main__":
    main()
