"""Holds the includes under src/ to the table in cmake/layers.cmake."""

import re
from dataclasses import dataclass
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)[>"]', re.MULTILINE)
FREE_TO_ALL = ("fmt/", "glm/", "immintrin.h")


@dataclass
class Layer:
    visible: set[str]
    headers: tuple[str, ...]


def read_table(text: str) -> dict[str, Layer]:
    layers: dict[str, Layer] = {}
    for call in re.findall(r"^layer\((.*?)\)", text, re.MULTILINE | re.DOTALL):
        name, *words = call.split()
        lists: dict[str, list[str]] = {"USES": [], "LINKS": [], "HEADERS": []}
        current: list[str] = []
        for word in words:
            if word in lists:
                current = lists[word]
            else:
                current.append(word)
        visible = {name}.union(*(layers[used].visible for used in lists["USES"]))
        layers[name] = Layer(visible, (*FREE_TO_ALL, *lists["HEADERS"]))
    return layers


def is_allowed(layer: Layer, quote: str, header: str) -> bool:
    if quote == '"':
        return header.split("/")[0] in layer.visible and ".." not in header
    is_standard = "." not in header and "/" not in header
    return is_standard or header.startswith(layer.headers)


def check(root: Path, files: list[Path]) -> list[str]:
    layers = read_table((root / "cmake/layers.cmake").read_text())
    faults = []
    for file in files:
        if file.parts[0] != "src":
            continue
        name = file.parts[1]
        if name not in layers:
            faults.append(f"{file}: '{name}' is not a layer; add it to cmake/layers.cmake")
            continue
        text = (root / file).read_text()
        for match in INCLUDE.finditer(text):
            if not is_allowed(layers[name], match[1], match[2]):
                line = text.count("\n", 0, match.end()) + 1
                faults.append(f"{file}:{line}: the layer '{name}' may not include {match[2]} (cmake/layers.cmake)")
    return faults
