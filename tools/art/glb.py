"""Models for the samples: a mesh with vertex colours, and perhaps joints and clips, saved as binary glTF."""

import json
import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

from png import SAMPLES

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]

FORMATS = {"f": 5126, "B": 5121, "H": 5123}
SHAPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def add(a: Vec, b: Vec, times: float = 1) -> Vec:
    return (a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times)


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def multiply(a: Quat, b: Quat) -> Quat:
    x, y, z = add(add(cross(a[:3], b[:3]), b[:3], a[3]), a[:3], b[3])
    return (x, y, z, a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2])


def inverse(q: Quat) -> Quat:
    return (-q[0], -q[1], -q[2], q[3])


def rotate(q: Quat, v: Vec) -> Vec:
    return multiply(multiply(q, (*v, 0)), inverse(q))[:3]


def euler(x: float = 0, y: float = 0, z: float = 0) -> Quat:
    """Degrees about Z, then X, then Y."""
    x, y, z = (math.radians(angle) / 2 for angle in (x, y, z))
    yaw_pitch = multiply((0, math.sin(y), 0, math.cos(y)), (math.sin(x), 0, 0, math.cos(x)))
    return multiply(yaw_pitch, (0, 0, math.sin(z), math.cos(z)))


@dataclass
class Joint:
    name: str
    parent: str | None
    place: Vec
    """In the model at rest, where no joint is turned."""


@dataclass
class Vertex:
    position: Vec
    color: Vec
    """sRGB, from 0 to 255."""
    weights: dict[str, float]


@dataclass
class Frame:
    rotations: dict[str, Quat]
    shifts: dict[str, Vec]
    """From each joint's place at rest."""


@dataclass
class Part:
    """A node of its own, which a game can hide or tint."""

    name: str
    glow: Vec = (0, 0, 0)


@dataclass
class Model:
    joints: list[Joint]
    vertices: list[Vertex] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)
    clips: dict[str, tuple[float, list[Frame]]] = field(default_factory=dict)
    """Each has a length in seconds, and frames that are spread evenly over it."""
    parts: dict[Vec, Part] = field(default_factory=dict)
    """By the colour of their triangles."""

    def normals(self) -> list[Vec]:
        sums: list[Vec] = [(0, 1e-12, 0)] * len(self.vertices)
        for triangle in self.triangles:
            a, b, c = (self.vertices[index].position for index in triangle)
            for index in triangle:
                sums[index] = add(sums[index], cross(add(b, a, -1), add(c, a, -1)))
        return [add((0, 0, 0), total, 1 / math.hypot(*total)) for total in sums]


class Writer:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.index = {joint.name: i for i, joint in enumerate(model.joints)}
        self.data = bytearray()
        self.views: list[object] = []
        self.accessors: list[object] = []

    def accessor(self, rows: Sequence[Sequence[float]], kind: str = "f", *, normalized: bool = False) -> int:
        packed = b"".join(struct.pack(f"<{len(row)}{kind}", *row) for row in rows)
        stored = list(struct.iter_unpack(f"<{len(rows[0])}{kind}", packed))
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        entry: dict[str, object] = {"bufferView": len(self.views) - 1, "componentType": FORMATS[kind]}
        entry |= {"count": len(rows), "type": SHAPES[len(rows[0])], "normalized": normalized}
        if len(rows[0]) < 4:
            entry |= {"min": [*map(min, zip(*stored, strict=True))], "max": [*map(max, zip(*stored, strict=True))]}
        self.accessors.append(entry)
        return len(self.accessors) - 1

    def offset(self, name: str) -> Vec:
        joint = self.model.joints[self.index[name]]
        return add(joint.place, self.model.joints[self.index[joint.parent]].place, -1) if joint.parent else joint.place

    def meshes(self, parts: list[Part]) -> list[object]:
        vertices = self.model.vertices
        colors = [[round(65535 * (channel / 255) ** 2.2) for channel in (*v.color, 255)] for v in vertices]
        attributes = {
            "POSITION": self.accessor([v.position for v in vertices]),
            "NORMAL": self.accessor(self.model.normals()),
            "COLOR_0": self.accessor(colors, "H", normalized=True),
        }
        if self.model.joints:
            joints = [[*(self.index[n] for n in v.weights), 0, 0, 0][:4] for v in vertices]
            attributes["JOINTS_0"] = self.accessor(joints, "B")
            attributes["WEIGHTS_0"] = self.accessor([[*v.weights.values(), 0, 0, 0][:4] for v in vertices])
        meshes: list[object] = []
        for i, part in enumerate(parts):
            own = [t for t in self.model.triangles if self.model.parts.get(vertices[t[0]].color, parts[0]) == part]
            indices = self.accessor([[index] for triangle in own for index in triangle], "H")
            meshes.append({"primitives": [{"attributes": attributes, "indices": indices, "material": i}]})
        return meshes

    def animation(self, name: str, seconds: float, frames: list[Frame]) -> object:
        times = self.accessor([[seconds * i / (len(frames) - 1)] for i in range(len(frames))])
        tracks = [(j, "rotation", self.accessor([f.rotations[j] for f in frames])) for j in frames[0].rotations]
        for j in frames[0].shifts:
            tracks.append((j, "translation", self.accessor([add(self.offset(j), f.shifts[j]) for f in frames])))
        return {
            "name": name,
            "samplers": [{"input": times, "output": output} for _, _, output in tracks],
            "channels": [
                {"sampler": i, "target": {"node": self.index[joint], "path": path}}
                for i, (joint, path, _) in enumerate(tracks)
            ],
        }

    def document(self) -> object:
        joints = self.model.joints
        nodes: list[object] = []
        for joint in joints:
            children = [i for i, child in enumerate(joints) if child.parent == joint.name]
            node: dict[str, object] = {"name": joint.name, "translation": self.offset(joint.name)}
            nodes.append(node | ({"children": children} if children else {}))
        binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *add((0, 0, 0), joint.place, -1), 1] for joint in joints]
        skins = [{"joints": list(range(len(joints))), "inverseBindMatrices": self.accessor(binds)}] if joints else []
        parts = [Part("mesh"), *{part.name: part for part in self.model.parts.values()}.values()]
        nodes += [{"name": part.name, "mesh": i} | ({"skin": 0} if joints else {}) for i, part in enumerate(parts)]
        matt = {"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.75}}
        document = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [*([0] if joints else []), *range(len(joints), len(nodes))]}],
            "nodes": nodes,
            "skins": skins,
            "materials": [matt | ({"emissiveFactor": part.glow} if any(part.glow) else {}) for part in parts],
            "meshes": self.meshes(parts),
            "animations": [self.animation(name, *clip) for name, clip in self.model.clips.items()],
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{"byteLength": len(self.data)}],
        }
        return {key: value for key, value in document.items() if value != []}


def save(name: str, model: Model) -> None:
    """Writes samples/NAME."""
    writer = Writer(model)
    text = json.dumps(writer.document(), separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(writer.data), b"BIN") + writer.data
    path = SAMPLES / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
