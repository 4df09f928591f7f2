"""Models of flat facets: chamfered boxes, rods, gems and plates."""

import math
from collections.abc import Callable, Sequence

from glb import Model, Quat, Vec, Vertex, add, euler, rotate

Ring = Sequence[Vec]
ORIGIN: Vec = (0, 0, 0)
UPRIGHT = euler()


class Carver:
    def __init__(self) -> None:
        self.model = Model([])

    def face(self, color: Vec, corners: Sequence[Vec]) -> None:
        """A convex polygon, anticlockwise from outside."""
        corners = list(dict.fromkeys((round(x, 5), round(y, 5), round(z, 5)) for x, y, z in corners))
        first = len(self.model.vertices)
        if len(corners) > 2:
            self.model.vertices += [Vertex(corner, color, {}) for corner in corners]
            self.model.triangles += [(first, first + i, first + i + 1) for i in range(1, len(corners) - 1)]

    def skin(
        self, paint: Vec | Callable[[int, int], Vec], rings: Sequence[Ring], at: Vec = ORIGIN, turn: Quat = UPRIGHT
    ) -> None:
        """Joins rings, bottom first and anticlockwise from above, and closes the ends. It paints by row and side."""
        color = paint if callable(paint) else lambda _row, _side: paint
        placed = [[add(at, rotate(turn, point)) for point in ring] for ring in rings]
        for row, (low, high) in enumerate(zip(placed, placed[1:], strict=False)):
            for side in range(len(low)):
                self.face(color(row, side), [low[side - 1], low[side], high[side], high[side - 1]])
        self.face(color(0, 0), placed[0][::-1])
        self.face(color(len(rings) - 2, 0), placed[-1])

    def lathe(
        self,
        paint: Vec | Callable[[int, int], Vec],
        profile: Sequence[tuple[float, float]],
        at: Vec = ORIGIN,
        turn: Quat = UPRIGHT,
        sides: int = 8,
    ) -> None:
        """`profile` is heights and radii."""
        angles = [2 * math.pi * (i + 0.5) / sides for i in range(sides)]
        self.skin(paint, [[(r * math.sin(a), y, r * math.cos(a)) for a in angles] for y, r in profile], at, turn)

    def box(self, color: Vec, at: Vec, size: Vec, turn: Quat = UPRIGHT) -> None:
        cut = min(size) * 0.2

        def ring(y: float, inset: float) -> Ring:
            x, z, c = size[0] / 2 - inset, size[2] / 2 - inset, cut - inset * 0.6
            half = [(x - c, y, z), (x, y, z - c), (x, y, c - z), (x - c, y, -z)]
            return [*half, *((-a, b, -d) for a, b, d in half)]

        top = size[1] / 2
        self.skin(color, [ring(-top, cut), ring(cut - top, 0), ring(top - cut, 0), ring(top, cut)], at, turn)

    def rod(self, color: Vec, start: Vec, end: Vec, radius: float, tip: float | None = None, sides: int = 6) -> None:
        x, y, z = add(end, start, -1)
        turn = euler(math.degrees(math.atan2(math.hypot(x, z), y)), math.degrees(math.atan2(x, z)))
        self.lathe(color, [(0, radius), (math.hypot(x, y, z), radius if tip is None else tip)], start, turn, sides)

    def gem(self, color: Vec, at: Vec, radii: Vec, turn: Quat = UPRIGHT, sides: int = 7) -> None:
        angles = [2 * math.pi * i / sides for i in range(sides)]
        profile = [(-1, 0.35), (-0.55, 0.85), (0, 1), (0.55, 0.85), (1, 0.35)]
        rings = [
            [(r * radii[0] * math.sin(a), y * radii[1], r * radii[2] * math.cos(a)) for a in angles] for y, r in profile
        ]
        self.skin(color, rings, at, turn)

    def plate(self, color: Vec, outline: Sequence[tuple[float, float]], thickness: float) -> None:
        """A blade in the plane of X and Y, thick in the middle and sharp all round."""
        x, y = (sum(point[i] for point in outline) / len(outline) for i in (0, 1))
        for a, b in zip(outline, [*outline[1:], outline[0]], strict=True):
            self.face(color, [(*a, 0), (*b, 0), (x, y, thickness)])
            self.face(color, [(*b, 0), (*a, 0), (x, y, -thickness)])

    def turn(self, turn: Quat) -> "Carver":
        for vertex in self.model.vertices:
            vertex.position = rotate(turn, vertex.position)
        return self
