#!/usr/bin/env python3
"""Build the programs in bench/tuned with Plinth and with `nvcc -O3`, and race them on a GPU.

Each program checks its own output. Plinth's builds are kept in the folder and made only if they
are missing or old, so a machine with no clang can run those that `--build-only` made elsewhere.
"""

import argparse
import math
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count, environ
from pathlib import Path

SOURCES = Path(__file__).resolve().parent / "tuned"
# It times one launch, not a program's work, and is left out of the mean.
FIRST_LAUNCH = "first_launch"
# The first whose warps have reductions.
ARCHITECTURE = "sm_80"


def build(nvcc: str, architecture: str, name: str, folder: Path) -> None:
    source = SOURCES / f"{name}.cu"
    options = ["-O3", "-std=c++17", f"-arch={architecture}"]
    subprocess.run([nvcc, *options, source, "-o", folder / name], check=True)


def is_current(program: Path, installation: Path) -> bool:
    inputs = [*SOURCES.iterdir(), installation / "bin/plinth"]
    return program.exists() and all(it.stat().st_mtime <= program.stat().st_mtime for it in inputs)


def seconds(program: Path) -> float:
    environment = {**environ, "PLINTH_DEVICE": "cuda"}
    return float(subprocess.check_output([program], env=environment, timeout=120))


def race(name: str, folders: list[Path], turns: int) -> float | None:
    """Prints a row, and gives how many times faster Plinth is. A first turn fills the caches."""
    try:
        times = [[seconds(folder / name) for folder in folders] for _ in range(turns)]
    except subprocess.SubprocessError as error:
        print(f"| {name} | {error} | | |", flush=True)
        return None
    ours, theirs = (min(side) for side in zip(*times, strict=True))
    print(f"| {name} | {ours * 1e6:.2f} | {theirs * 1e6:.2f} | {theirs / ours:.2f} |", flush=True)
    return float(theirs / ours)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("installation", type=Path)
    parser.add_argument("folder", type=Path, help="where Plinth's builds are kept")
    parser.add_argument(
        "filters", nargs="*", help="run only the programs with these in their names"
    )
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--build-only", action="store_true")
    options = parser.parse_args()
    names = sorted(it.stem for it in SOURCES.glob("*.cu"))
    names = [it for it in names if any(part in it for part in options.filters or [""])]
    if not names:
        parser.error(f"no program's name contains any of {options.filters}")
    ours, plinth = options.folder.resolve(), str(options.installation / "lib/plinth/bin/nvcc")
    ours.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(cpu_count()) as pool:
        theirs = Path(scratch)
        stale = [it for it in names if not is_current(ours / it, options.installation)]
        builds = [pool.submit(build, plinth, ARCHITECTURE, it, ours) for it in stale]
        if not options.build_only:
            builds += [pool.submit(build, "nvcc", "native", it, theirs) for it in names]
        for done in builds:
            done.result()
        if options.build_only:
            return 0
        print("\n| program | Plinth µs | nvcc µs | speed against nvcc |\n|---|--:|--:|--:|")
        ratios = {name: race(name, [ours, theirs], options.turns) for name in names}
    counted = [ratio for name, ratio in ratios.items() if ratio and name != FIRST_LAUNCH]
    if counted:
        mean = math.prod(counted) ** (1 / len(counted))
        print(f"| **geometric mean of {len(counted)}** | | | {mean:.3f} |")
        print(f"| **least** | | | {min(counted):.3f} |")
    return int(None in ratios.values())


if __name__ == "__main__":
    sys.exit(main())
