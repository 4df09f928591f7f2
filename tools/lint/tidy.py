"""Runs clang-tidy, skipping each file that has passed before with the same text, headers and settings."""

import hashlib
import os
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from layers import INCLUDE


@cache
def direct_includes(root: Path, file: Path) -> list[Path]:
    names = [match[2] for match in INCLUDE.finditer(file.read_text()) if match[1] == '"']
    places = (root / "src", root / "tests", file.parent)
    return [place / name for name in names for place in places if (place / name).is_file()]


def fingerprint(root: Path, file: Path) -> str:
    files = {root / file}
    pending = [root / file]
    while pending:
        found = set(direct_includes(root, pending.pop())) - files
        files |= found
        pending += found
    settings = (".clang-tidy", "environment.yml", "tools/lint/environment.yml")
    digest = hashlib.sha256(bytes(file))
    for part in sorted(files) + [root / name for name in settings]:
        digest.update(part.read_bytes())
    return digest.hexdigest()


def units(root: Path, build: Path, files: list[Path]) -> list[Path]:
    """What a build compiles for these files, which may be whole layers. The largest come first."""
    layer_of = {
        source.relative_to(root): layer.relative_to(root)
        for layer in build.glob("CMakeFiles/chamfer_*.dir/Unity/*.cxx")
        for source in direct_includes(root, layer)
        if source.is_relative_to(root)
    }
    return [unit for unit, _ in Counter(layer_of.get(file, file) for file in files).most_common()]


def check(root: Path, files: list[Path], build: Path) -> list[str]:
    passed = Path(os.environ["CHAMFER_CACHE"]) / "tidy"
    passed.mkdir(exist_ok=True)
    command = ["clang-tidy", "--quiet", "-p", str(build)]

    def check_one(file: Path) -> str:
        mark = passed / fingerprint(root, file)
        if mark.exists():
            return ""
        print(f"clang-tidy {file}", flush=True)
        result = subprocess.run([*command, file], cwd=root, capture_output=True, text=True)
        if result.returncode != 0:
            return result.stdout or result.stderr
        mark.touch()
        return ""

    jobs = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.process_cpu_count() or 1))
    with ThreadPoolExecutor(jobs) as pool:
        return [fault for fault in pool.map(check_one, units(root, build, files)) if fault]
