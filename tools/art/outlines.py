"""Plane geometry for the font: a line becomes a stroke of some width, and strokes that overlap become one outline."""

import math
from collections import defaultdict
from fractions import Fraction
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")
Point = tuple[float, float]
Ring = list[tuple[int, int]]
Exact = tuple[Fraction | int, Fraction | int]


def edges(ring: list[T]) -> list[tuple[T, T]]:
    return list(pairwise([*ring, *ring[:1]]))


def heading(a: Point, b: Point) -> Point:
    length = math.dist(a, b)
    return (b[0] - a[0]) / length, (b[1] - a[1]) / length


def stroke(points: list[Point], is_closed: bool, half: Point) -> list[list[Point]]:
    """A quad for each piece of the line, mitred where they meet. The pen reaches `half` along each axis."""
    round_pen = [(x / half[0], y / half[1]) for x, y in points]
    pieces = edges(round_pen) if is_closed else list(pairwise(round_pen))
    ways = [heading(a, b) for a, b in pieces]

    def sides(at: Point, before: int, after: int) -> list[Point]:
        a = ways[before if is_closed else max(before, 0)]
        b = ways[after % len(ways) if is_closed else min(after, len(ways) - 1)]
        spread = 1 + a[0] * b[0] + a[1] * b[1]
        x, y = -(a[1] + b[1]) / spread, (a[0] + b[0]) / spread
        return [((at[0] + side * x) * half[0], (at[1] + side * y) * half[1]) for side in (1, -1)]

    return [sides(a, i - 1, i) + sides(b, i, i + 1)[::-1] for i, (a, b) in enumerate(pieces)]


def trim(ring: list[Point], axis: int, limit: float, side: float) -> list[Point]:
    """Without what lies beyond `limit`, on the side that the sign of `side` says."""
    kept = []
    for a, b in edges(ring):
        over_a, over_b = (a[axis] - limit) * side, (b[axis] - limit) * side
        if over_a <= 0:
            kept.append(a)
        if over_a * over_b < 0:
            share = over_a / (over_a - over_b)
            kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
    return kept


def turn(a: Exact, b: Exact, c: Exact) -> Fraction | int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def crossings(ring: Ring, y: float) -> list[float]:
    return [a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) for a, b in edges(ring) if (a[1] > y) != (b[1] > y)]


def union(rings: list[Ring]) -> list[Ring]:
    """The edge of all that the rings cover, clockwise round the ink."""
    lines = [(a, b) for ring in rings for a, b in edges(ring) if a != b]

    def is_ink(x: float, y: float) -> bool:
        return any(sum(at > x for at in crossings(ring, y)) % 2 for ring in rings)

    following: dict[Exact, set[Exact]] = defaultdict(set)
    for a, b in lines:
        cuts: set[Exact] = {a, b}
        for c, d in lines:
            before, after = turn(c, d, a), turn(c, d, b)
            if before * after < 0 and turn(a, b, c) * turn(a, b, d) <= 0:
                share = Fraction(before, before - after)
                cuts.add((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        for p, q in pairwise(sorted(cuts)):
            x, y = float(p[0] + q[0]) / 2, float(p[1] + q[1]) / 2
            dx, dy = (1e-7 * part for part in heading(min(a, b), max(a, b)))
            left, right = is_ink(x - dy, y + dx), is_ink(x + dy, y - dx)
            if left != right:
                following[p if right else q].add(q if right else p)

    outline = []
    for start in sorted(following):
        at, ring = start, []
        while following[at]:
            ring.append((round(at[0]), round(at[1])))
            step = min(following[at])
            following[at].remove(step)
            at = step
        assert at == start, "an outline is not closed"
        if len(ring := without_needless_points(ring)) > 2:
            outline.append(ring)
    return outline


def without_needless_points(ring: Ring) -> Ring:
    for i, point in enumerate(ring):
        before, after = ring[i - 1], ring[(i + 1) % len(ring)]
        if abs(float(turn(before, point, after))) <= 0.8 * math.dist(before, after):
            return without_needless_points(ring[:i] + ring[i + 1 :])
    return ring
