#!/usr/bin/env python3
"""Checks the findings against experiments: each benchmark of tests/jmh's package `advice`, and its twin that follows the
advice. The finding must be in the first, take less time in the second, and the second must be faster and compute
the same.

usage: check-advice.py RECORDING COMMAND...     COMMAND starts asmheat. A RECORDING that exists is only checked.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent / "tests" / "jmh"
JAR = str(PROJECT / "target" / "benchmarks.jar")
# While a heap grows, the kernel's page faults can outweigh the cause that an experiment is about.
SETTLED_HEAP = "-Xms512m -Xmx512m -XX:+AlwaysPreTouch"
recording, asmheat = sys.argv[1], sys.argv[2:]


def benchmarks_of(command: str) -> dict[str, Any]:
    output = subprocess.check_output([*asmheat, command, recording, "--json"])
    return {each["name"].rsplit(".", 1)[1]: each for each in json.loads(output)["benchmarks"]}


subprocess.run(["mvn", "-B", "-q", "-P", "vectors", "package"], cwd=PROJECT, check=True)
if not Path(recording).exists():
    options = [r"^advice\.", "-f", "1", "-wi", "2", "-w", "1", "-i", "4", "-r", "500ms", "-jvmArgsPrepend", SETTLED_HEAP]
    subprocess.run([*asmheat, "record", "--no-window", "-o", recording, JAR, *options], check=True, stdout=subprocess.DEVNULL)

scores = {name: each["score"] for name, each in benchmarks_of("summary").items()}
explained = benchmarks_of("explain")
digests = subprocess.check_output(["java", "--add-modules=jdk.incubator.vector", "-cp", JAR, "advice.Results",
                                   "advice.Advice", "advice.Mechanisms", "advice.Vectors"], text=True)
results = {line.split()[0]: line.split()[1] for line in digests.splitlines()}
failures = 0
for name in (each for each in scores if not each.endswith("Fixed")):
    kind = re.sub("[A-Z]", lambda letter: "-" + letter[0].lower(), name)
    before, after = ([each for each in explained[twin]["findings"] if each["kind"] == kind] for twin in (name, name + "Fixed"))
    shares = [sum(each["percent"] for each in found) for found in (before, after)]
    speedup = scores[name] / scores[name + "Fixed"]
    holds = bool(before) and shares[1] / speedup < shares[0] and speedup > 1.05
    same = results[name] == results[name + "Fixed"]
    # A padded twin must not be told that it shares its memory.
    holds = holds and same and not (kind == "contention" and after)
    failures += not holds
    certainty = "missing" if not before else "certain" if before[0]["certain"] else "likely"
    print(f"{'ok    ' if holds else 'FAILED'}  {kind:20} {certainty:8} {shares[0]:3.0f}% → {shares[1]:3.0f}%  {speedup:7.2f} times as fast"
          + ("" if same else ", with another result"))
sys.exit(1 if failures else 0)
