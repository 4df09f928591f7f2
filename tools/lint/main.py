"""The checks behind ./dev lint."""

import argparse
import subprocess
import sys
from pathlib import Path

import layers
import tidy

ROOT = Path(__file__).resolve().parents[2]
SHELL_SCRIPTS = (Path("dev"), Path(".ci/run"))


def run(command: list[str], files: list[Path]) -> list[str]:
    if not files:
        return []
    result = subprocess.run([*command, *files], cwd=ROOT, capture_output=True, text=True)
    return [result.stdout + result.stderr] if result.returncode != 0 else []


def check_lua(files: list[Path]) -> list[str]:
    if not files:
        return []
    # The Lua code is checked against the API that the engine really has.
    subprocess.run([ROOT / "dev", "build", "chamfer"], check=True)
    definitions = ROOT / "build/lint/api/chamfer.lua"
    definitions.parent.mkdir(parents=True, exist_ok=True)
    printed = subprocess.run([ROOT / "build/chamfer", "api"], check=True, capture_output=True).stdout
    # The stock modules are in the workspace themselves.
    definitions.write_bytes(printed.partition(b"\n-- The stock modules")[0])
    scratch = ROOT / "build/lint/lua"
    folders = [f"--logpath={scratch}", f"--metapath={scratch / 'meta'}"]
    return run(["lua-language-server", "--checklevel=Warning", "--check_format=pretty", *folders, "--check"], [ROOT])


def check_python(files: list[Path], fix: bool) -> list[str]:
    return [
        *run(["ruff", "format", "--no-cache", *([] if fix else ["--check"])], files),
        *run(["ruff", "check", "--no-cache", *(["--fix"] if fix else [])], files),
        *(
            fault
            for folder in sorted({file.parent for file in files})
            for fault in run(["mypy", "--config-file=tools/pyproject.toml", "--cache-dir=build/lint/mypy"], [folder])
        ),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint")
    parser.add_argument("--fix", action="store_true", help="reformat instead of complaining")
    parser.add_argument("--quick", action="store_true", help="only layers and formatting")
    parser.add_argument("paths", nargs="*", help="files or folders, from the top of the checkout (default: all)")
    options = parser.parse_args()

    git = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *options.paths]
    names = subprocess.run(git, cwd=ROOT, check=True, capture_output=True, text=True).stdout.split("\0")
    files = [Path(name) for name in names if (ROOT / name).is_file()]

    def ending(*suffixes: str) -> list[Path]:
        return [file for file in files if file.suffix in suffixes]

    faults = layers.check(ROOT, ending(".cpp", ".hpp"))
    faults += run(["clang-format", *(["-i"] if options.fix else ["--dry-run", "-Werror"])], ending(".cpp", ".hpp"))
    if not options.quick:
        faults += run(["shellcheck"], [file for file in files if file in SHELL_SCRIPTS or file.suffix == ".sh"])
        faults += check_python(ending(".py"), options.fix)
        faults += check_lua(ending(".lua"))
        # A layer read as one file takes a third of the time of its files one by one.
        faults += tidy.check(ROOT, ending(".cpp"), ROOT / ("build/incremental" if options.paths else "build"))
    print(*faults, f"lint: {len(files)} files, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
