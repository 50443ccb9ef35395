#!/usr/bin/env python3
"""Runs Plinth's own tests on other vendors' drivers, and Intel's GPU compiler over their kernels.

`vendors.toml` says which tests need what a driver lacks, and which are known to fail.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import tomllib

REPOSITORY = Path(__file__).resolve().parents[2]
PACKAGES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "plinth-build"
KNOWN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())

# Each suite's package, and what makes cargo build it.
SUITES = {
    "api": ("plinth-driver", "--test=api"),
    "hip": ("plinth-hip", "--test=hip"),
    "arrays": ("plinth", "--test=arrays"),
    "plinth": ("plinth", "--lib"),
}
DRIVERS = ["intel-opencl", "pocl", "level-zero"]


def executable(suite: str) -> str:
    command = [
        "cargo",
        "test",
        "--workspace",
        "--no-run",
        "--message-format=json",
        SUITES[suite][1],
    ]
    output = subprocess.check_output(command, cwd=REPOSITORY, stderr=subprocess.DEVNULL)
    built = (json.loads(line) for line in output.splitlines())
    tests = (it for it in built if it.get("executable") and it["profile"]["test"])
    return next(str(it["executable"]) for it in tests if it["target"]["name"] == suite)


def listed(program: str, *options: str) -> list[str]:
    listing = subprocess.check_output([program, "--list", *options], text=True)
    return re.findall(r"(?m)^(\S+): test$", listing)


def known(kind: str, driver: str) -> dict[str, str]:
    """The cause for each test of this kind."""
    entries = (it for it in KNOWN.get(kind, []) if driver in it["on"])
    return {test: it["cause"] for it in entries for test in it["tests"]}


def environment(driver: str, target: Path) -> dict[str, str]:
    own, prefix = str(target / "debug/libze_plinth.so"), PACKAGES / driver
    common = {
        **os.environ,
        "TESTKIT_LIBRARIES": str(target / "debug"),
        "LD_LIBRARY_PATH": str(PACKAGES / "loader-1.33.1/lib"),
    }
    if driver != "level-zero":
        return common | {
            "PLINTH_DEVICE": "opencl",
            "ZE_ENABLE_ALT_DRIVERS": own,
            "OCL_ICD_VENDORS": str(prefix / "etc/OpenCL/vendors"),
            "LD_PRELOAD": str(prefix / "lib/libstdc++.so.6"),
        }
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", own], text=True)
    getters = "".join(f"GETTER({it})" for it in re.findall(r"\w+ProcAddrTable", symbols))
    mock, source = target / "vendors/mock.so", REPOSITORY / "tests/testkit/mocks/level_zero.c"
    flags = ["-shared", "-fPIC", f"-DGETTERS={getters}", f"-I{PACKAGES}/headers/usr/include"]
    subprocess.check_call(["cc", *flags, source, "-o", mock])
    return common | {
        "PLINTH_DEVICE": "cpu",
        "ZE_ENABLE_ALT_DRIVERS": str(mock),
        "MOCK_DRIVER": own,
        "MOCK_MODULES": str(target / "vendors/modules"),
    }


def run(driver: str, suite: str, target: Path, options: list[str]) -> bool:
    program, folder = executable(suite), REPOSITORY / "crates" / SUITES[suite][0]
    ignored = listed(program, "--ignored")
    # Those that choose a driver for themselves would count twice.
    tests = [it for it in listed(program, *options) if "vendors::" not in it and it not in ignored]
    lacking, failing = known("lacking", driver), known("failing", driver)
    left_out = {it: lacking.get(it) or failing.get(it) for it in tests}
    chosen = [it for it in tests if not left_out[it]]
    log = target / f"vendors/{driver}-{suite}.log"
    with log.open("w") as file:
        command = [program, "--exact", *(chosen or ["none"])]
        subprocess.call(
            command, cwd=folder, env=environment(driver, target), stdout=file, stderr=file
        )
    text = log.read_text(errors="replace")
    unsuited = re.findall(r"skipped: (\w+) does not apply.*\n", text)
    text = re.sub(r"skipped: .*\n", "", text)
    passed = set(re.findall(r"test (\S+)(?: - should panic)? \.\.\. ok", text))

    counts: Counter[str] = Counter()
    for test in tests:
        if test in lacking or test.split("::")[-1] in unsuited:
            outcome = "skipped"
        else:
            outcome = "passed" if test in passed else "failed"
        counts[outcome] += 1
        if outcome != "passed":
            usual = "it is for Plinth's CPU device" if outcome == "skipped" else f"see {log}"
            print(f"{outcome}: {test}: {left_out[test] or usual}")
    print(
        f"{suite} on {driver}:",
        ", ".join(f"{counts[it]} {it}" for it in sorted(counts)),
        flush=True,
    )
    return passed.issuperset(chosen)


def compile_for_gpu(target: Path) -> bool:
    """Gives `ocloc` each module that the mock of a Level Zero driver has had."""
    prefix, folder = PACKAGES / "ocloc/usr", target / "vendors"
    settings = {**os.environ, "LD_LIBRARY_PATH": str(prefix / "lib/x86_64-linux-gnu")}
    limit = ["timeout", os.environ.get("TESTKIT_SECONDS", "300")]
    command = [
        *limit,
        prefix / "bin/ocloc",
        "-spirv_input",
        "-device",
        "pvc",
        "-out_dir",
        folder / "pvc",
    ]
    failing, counts = known("failing", "ocloc"), Counter[str]()
    for module in sorted((folder / "modules").glob("*.spv")):
        done = module.with_suffix(".done")
        if not done.exists():
            arguments = [str(it) for it in [*command, "-output", "last", "-file", module]]
            finished = subprocess.run(arguments, env=settings, capture_output=True, check=False)
            if finished.returncode != 0:
                name = entry_point(module.read_bytes())
                cause = next((why for it, why in failing.items() if it in name), None)
                said = (finished.stdout + finished.stderr).decode(errors="replace")[-300:]
                print(
                    f"failed: {name}: {cause or f'{module}: {finished.returncode}: {said}'}",
                    flush=True,
                )
                counts["known to fail" if cause else "failed"] += 1
                continue
            done.touch()
        counts["compiled"] += 1
    print("ocloc:", ", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    return counts["compiled"] > 0 and not counts["failed"]


def entry_point(module: bytes) -> str:
    words, at = memoryview(module).cast("I"), 5
    while at < len(words) and words[at] & 0xFFFF != 15:
        at += max(words[at] >> 16, 1)
    return module[4 * (at + 3) :].split(b"\0")[0].decode()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=lambda it: Path(it).resolve(), help="cargo's folder")
    parser.add_argument("--on", action="append", choices=[*DRIVERS, "ocloc"])
    parser.add_argument("--suite", action="append", choices=SUITES)
    parser.add_argument("filters", nargs="*", help="parts of the names of tests")
    arguments = parser.parse_intermixed_args()
    target, modules = arguments.target, arguments.target / "vendors/modules"
    modules.mkdir(parents=True, exist_ok=True)
    if not arguments.on:
        for file in modules.iterdir():
            file.unlink()
    outcomes = []
    for driver in arguments.on or [*DRIVERS, "ocloc"]:
        if driver == "ocloc":
            outcomes.append(compile_for_gpu(target))
            continue
        # Plinth's driver is no client of another.
        suites = [it for it in arguments.suite or SUITES if (it, driver) != ("api", "level-zero")]
        outcomes += [run(driver, suite, target, arguments.filters) for suite in suites]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
