"""What the scripts that record tests/jmh with real JMH share. Their arguments are the command that starts asmheat."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent / "tests" / "jmh"
JAR = str(PROJECT / "target" / "benchmarks.jar")
ASMHEAT = sys.argv[1:]
failures: list[str] = []


def expect(holds: object, what: str) -> None:
    print(("ok      " if holds else "FAILED  ") + what, flush=True)
    if not holds:
        failures.append(what)


def record(name: str, *arguments: str) -> "subprocess.CompletedProcess[str]":
    command = [*ASMHEAT, "record", "--no-window", "-o", name, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def benchmarks_of(command: str, name: str) -> list[Any]:
    output = subprocess.check_output([*ASMHEAT, command, name, *([] if command == "dump" else ["--json"])], stderr=subprocess.DEVNULL)
    return list(json.loads(output)["benchmarks"])


def explained(name: str) -> dict[str, Any]:
    return {each["name"].rsplit(".", 1)[1]: each for each in benchmarks_of("explain", name)}


def percent_of_line(explanation: Any, line: int) -> float:
    return float(sum(each["percent"] for each in explanation["lines"] if each["line"] == line))


def jdks() -> list[str]:
    """The oldest and the newest of the installed ones that can run the benchmarks."""
    releases = {}
    for path in Path("/usr/lib/jvm").glob("*/release"):
        if (version := re.search(r'JAVA_VERSION="(\d+)', path.read_text())) and int(version[1]) >= 17:
            releases[int(version[1])] = str(path.parent.resolve())
    return [releases[each] for each in sorted({min(releases), max(releases)})]


def run_steps(steps: Iterable[Callable[[], None]]) -> None:
    """With ASMHEAT_STEP set, only those whose names hold it."""
    subprocess.run(["mvn", "-B", "-q", "package"], cwd=PROJECT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CONFIG_HOME"] = folder
        for step in steps:
            if os.environ.get("ASMHEAT_STEP", "") in repr(step):
                step()
    sys.exit(1 if failures else 0)
