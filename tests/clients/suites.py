#!/usr/bin/env python3
"""Runs dpctl's or dpnp's own tests on Plinth, and what fails there on Intel's OpenCL CPU device.

Start it with `plinth run`, with the Python that has the packages. Outcomes go to a journal as
they come, so a run goes on after a crash or a hang, and resumes after an interruption.
"""

import argparse
import faulthandler
import importlib.util
import json
import os
import re
import subprocess
import sys
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import pytest

PATIENCE_SECONDS = 600

DEVICES = {
    "plinth": {"ONEAPI_DEVICE_SELECTOR": "level_zero:gpu"},
    "intel": {
        "ONEAPI_DEVICE_SELECTOR": "opencl:cpu",
        "OCL_ICD_FILENAMES": f"{sys.prefix}/lib/libintelocl.so",
    },
}


class Journal:
    """Each test's outcome and message. Until a test has ended, its outcome is `crashed`."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> dict[str, tuple[str, str]]:
        lines = self.path.read_text().splitlines() if self.path.exists() else []
        return {test: (outcome, message) for test, outcome, message in map(json.loads, lines)}

    def write(self, test: str, outcome: str, message: str = "") -> None:
        with self.path.open("a") as file:
            print(json.dumps([test, outcome, message]), file=file)


class Plugin:
    """Has pytest run the wanted tests that are not in the journal yet."""

    def __init__(self, journal: Journal, every: int, only: set[str] | None) -> None:
        self.journal, self.every, self.only = journal, every, only
        self.outcome = ("passed", "")

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        if self.only is not None and collection_path.name.startswith("test_"):
            return not any(f"{collection_path.name}::" in test for test in self.only)
        return None

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        done = self.journal.read()
        items[:] = [item for item in items if item.nodeid not in done and self.wants(item.nodeid)]

    def wants(self, test: str) -> bool:
        if self.only is not None:
            return test in self.only
        return zlib.crc32(test.encode()) % self.every == 0

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.journal.write(nodeid, "crashed", "the process crashed or hung")
        self.outcome = ("passed", "")
        faulthandler.dump_traceback_later(PATIENCE_SECONDS, exit=True, file=2)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if not report.passed:
            crash = getattr(report.longrepr, "reprcrash", None)
            message = " ".join(crash.message.split()) if crash else ""
            # Where a message holds a whole traceback, the cause is at its end.
            brief = message if len(message) < 400 else f"{message[:200]} ... {message[-200:]}"
            self.outcome = (report.outcome, brief)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        faulthandler.cancel_dump_traceback_later()
        self.journal.write(nodeid, *self.outcome)


def journal_of(options: argparse.Namespace, device: str) -> Journal:
    return Journal(options.journals / f"{options.suite}-{device}.jsonl")


def not_passed(options: argparse.Namespace) -> dict[str, tuple[str, str]]:
    outcomes = journal_of(options, "plinth").read()
    return {test: result for test, result in outcomes.items() if result[0] != "passed"}


def run_pytest(options: argparse.Namespace) -> int:
    """The child process. Gives 0 if pytest got to the end."""
    package = importlib.util.find_spec(options.suite)
    assert package and package.origin, f"{options.suite} is not installed"
    tests = Path(package.origin).with_name("tests")
    only = set(not_passed(options)) if options.on == "intel" else None
    plugin = Plugin(journal_of(options, options.on), options.every, only)
    paths = [str(tests / path) for path in options.paths or [""]]
    flags = ["-qq", "--tb=line", "--disable-warnings", "-p", "no:cacheprovider"]
    status = pytest.main([*flags, f"--rootdir={tests.parents[1]}", *paths], plugins=[plugin])
    ended = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)
    return status not in ended


def run_on(device: str, options: argparse.Namespace) -> None:
    journal = journal_of(options, device)
    output = journal.path.with_suffix(".log")
    # A fixed hash seed keeps the names of tests that are made from sets the same in each process.
    environment = os.environ | DEVICES[device] | {"PYTHONHASHSEED": "0"}
    while True:
        before = len(journal.read())
        with output.open("a") as log:
            command = [sys.executable, *sys.argv, "--on", device]
            child = subprocess.run(command, env=environment, stdout=log, stderr=log, check=False)
        if child.returncode == 0:
            return
        if len(journal.read()) == before:
            sys.exit(f"pytest gets nowhere on {device}: see {output}")


def report(options: argparse.Namespace) -> bool:
    """Prints the counts and each kind of failure. True if nothing fails that passes on Intel's."""
    peer = journal_of(options, "intel").read()
    counts: Counter[str] = Counter()
    kinds = defaultdict(list)
    for test, (outcome, message) in journal_of(options, "plinth").read().items():
        if outcome in ("failed", "skipped") and peer.get(test, ("passed",))[0] != "passed":
            outcome += ", and does not pass on Intel's either"
        elif outcome in ("failed", "crashed"):
            kinds[re.sub(r"\d+", "N", message)[:120]].append(test)
        counts[outcome] += 1
    for outcome, count in counts.most_common():
        print(f"{count:7} {outcome}")
    for kind, tests in sorted(kinds.items(), key=lambda item: -len(item[1])):
        print(f"\n{len(tests)} x {kind}", *tests[:3], sep="\n    ")
    return counts["passed"] > 0 and not kinds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=["dpctl", "dpnp"])
    parser.add_argument("paths", nargs="*", help="only these files or folders of the suite")
    parser.add_argument("--journals", type=Path, required=True, help="the folder for outcomes")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="run one test in N")
    parser.add_argument("--on", choices=DEVICES, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.on:
        return run_pytest(options)
    options.journals.mkdir(parents=True, exist_ok=True)
    run_on("plinth", options)
    if not_passed(options):
        run_on("intel", options)
    return not report(options)


if __name__ == "__main__":
    sys.exit(main())
