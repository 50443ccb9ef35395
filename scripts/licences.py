#!/usr/bin/env python3
"""Gathers the licences of all that an installation holds.

Usage: scripts/licences.py FOLDER -p PACKAGE...
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
PACKAGES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "plinth-build"

# What is linked or copied in, and where its licence is if conda installed it, else if apt did.
NATIVE = {
    "llvm": ("llvm/licences/llvmdev-*/llvm/*", "llvm-22-dev"),
    "clang": ("clang-libraries/licences/clangdev-*/clang/*", "libclang-22-dev"),
    "zlib": ("llvm/licences/zlib-*/*", "zlib1g-dev"),
    "zstd": ("llvm/licences/zstd-static-*/*", "libzstd-dev"),
    "sleef": ("sleef/licences/sleef-*/*", "libsleef3"),
    "libdevice": ("libdevice/licences/cuda-nvvm-tools-*/*", "nvidia-cuda-toolkit"),
    "cccl": ("cccl/licences/cccl-*/*", "libthrust-dev"),
    "blis": ("blis/licences/blis-*/*", "libblis4-pthread"),
    "ocl-icd": ("opencl-loader/licences/ocl-icd-*/*", "ocl-icd-libopencl1"),
    # conda's loader comes without its licence, which is that of the headers.
    "level-zero": ("headers/usr/share/doc/libze-dev/copyright", "libze1"),
}


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=REPOSITORY, text=True)


def copy(files: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)


def licence_files(folder: Path) -> list[Path]:
    names = ("LICEN", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")
    return [f for f in folder.iterdir() if f.is_file() and f.name.upper().startswith(names)]


def gather_native(folder: Path) -> None:
    for name, (pattern, debian) in NATIVE.items():
        from_apt = Path("/usr/share/doc", debian).glob("copyright")
        files = list(PACKAGES.glob(pattern)) or list(from_apt)
        if files:
            copy(files, folder / name)
        else:
            print(f"licences: none found for {name}; add it to {folder}", file=sys.stderr)


def gather_crates(folder: Path, selection: list[str]) -> None:
    tree = cargo("tree", *selection, "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", "--format-version=1", "--filter-platform=x86_64-unknown-linux-gnu")
    index = []
    for crate in json.loads(metadata)["packages"]:
        name, version = crate["name"], crate["version"]
        if crate["source"] and (name, f"v{version}") in linked:
            files = licence_files(Path(crate["manifest_path"]).parent)
            if not files and crate["license"] == "Apache-2.0":
                files = [REPOSITORY / "LICENSE-APACHE"]
            copy(files, folder / f"{name}-{version}")
            index.append(f"{name} {version}: {crate['license']}\n")
    (folder / "INDEX").write_text("".join(index))


if __name__ == "__main__":
    destination = Path(sys.argv[1])
    copy(licence_files(REPOSITORY), destination / "plinth")
    gather_native(destination)
    gather_crates(destination / "crates", sys.argv[2:])
