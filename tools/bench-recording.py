#!/usr/bin/env python3
"""Times recording against plain JMH, and against a plain program. Each figure is the median of three, and the two take turns.

usage: bench-recording.py COMMAND...     COMMAND starts asmheat
"""

import re
import subprocess
import time
from pathlib import Path
from statistics import median

from real_jmh import ASMHEAT, JAR, benchmarks_of, expect, explained, percent_of_line, record, run_steps

QUICK = ["Depot.invoice", "-f", "3", "-wi", "4", "-w", "1", "-i", "4", "-r", "500ms"]
WARM = ["Depot.invoice", "-f", "1", "-wi", "10", "-w", "1", "-i", "20", "-r", "500ms"]


def plain_iterations(options: list[str]) -> list[float]:
    output = subprocess.check_output(["java", "-jar", JAR, *options], text=True)
    return [float(each) for each in re.findall(r"^Iteration +\d+: ([\d.]+)", output, re.M)]


def iterations_of(name: str) -> list[float]:
    return [each for fork in benchmarks_of("dump", name)[0]["forks"] for each in fork["iterations"]]


def expect_ratio(what: str, pairs: list[tuple[float, float]], most: float) -> None:
    ratio = median(own / plain for own, plain in pairs)
    runs = ", ".join(f"{own:.1f} : {plain:.1f}" for own, plain in pairs)
    expect(ratio <= most, f"{what}: {ratio:.3f} times that of a plain run, at most {most} ({runs})")


def bench_quick() -> None:
    scores, durations = [], []
    for turn in range(3):
        start = time.monotonic()
        plain = plain_iterations(QUICK)
        middle = time.monotonic()
        record(f"quick-{turn}", JAR, *QUICK)
        durations.append((time.monotonic() - middle, middle - start))
        scores.append((sum(iterations_of(f"quick-{turn}")) / len(plain), sum(plain) / len(plain)))
    expect_ratio("the score with the quick options", scores, 1.5)
    expect_ratio("from the command to the findings", durations, 1.25)
    size = median(Path(f"quick-{turn}").stat().st_size for turn in range(3)) / 3e6
    expect(size <= 1.5, f"a fork takes {size:.2f} MB, at most 1.5")


def bench_warm() -> None:
    scores, shares, errors = [], [], []
    for turn in range(3):
        plain = min(plain_iterations(WARM))
        record(f"warm-{turn}", JAR, *WARM)
        scores.append((min(iterations_of(f"warm-{turn}")), plain))
        shares.append(explained(f"warm-{turn}")["invoice"]["tree"][0]["total"])
        record(f"split-{turn}", JAR, "Depot.three", "-f", "1", "-wi", "1", "-w", "1", "-i", "3", "-r", "1")
        split = explained(f"split-{turn}")["threeCalls"]
        errors.append(max(abs(percent_of_line(split, line) - share) for line, share in ((39, 60), (40, 30), (41, 10))))
    expect_ratio("the warm score", scores, 1.05)
    expect(median(shares) >= 95, f"{median(shares):.1f}% of the samples are under the benchmark method, at least 95")
    expect(median(errors) <= 3, f"a known split is within {median(errors):.1f} points, at most 3")


def megabytes_to_show_a_fork(name: str) -> float:
    command = ["time", "-f", "%M", *ASMHEAT, "export", name, "--fork", "1", "--format", "txt", "-o", "-"]
    return int(subprocess.run(command, capture_output=True, check=True).stderr.split()[-1]) / 1000


def bench_many_forks() -> None:
    for forks in (1, 250):
        record(f"forks-{forks}", JAR, "Depot.three", "-f", str(forks), "-wi", "0", "-i", "1", "-r", "100ms")
    each = (megabytes_to_show_a_fork("forks-250") - megabytes_to_show_a_fork("forks-1")) / 249
    expect(each <= 1, f"a fork that is not looked at takes {each:.3f} MB of memory, at most 1")


def seconds_of(command: list[str]) -> float:
    """How long it runs or, for asmheat, how long the program does that it records."""
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        for line in process.stderr or []:
            if line.startswith("Picked up "):
                start = time.monotonic()
            elif line.startswith("Packing "):
                break
        return time.monotonic() - start


def bench_program() -> None:
    """Threads that use a library, for about ten seconds."""
    recording = [*ASMHEAT, "record", "--program", "--no-window", "--"]
    for threads in ("1", "2"):
        server = ["java", "-cp", JAR, "programs.Server", threads]
        server.append(str(round(1500 * 10 / seconds_of([*server, "1500"]))))
        expect_ratio(f"a program's time, busy threads: {threads}", [(seconds_of(recording + server), seconds_of(server)) for _ in range(3)], 1.15)


def bench_long_program() -> None:
    record("long", "--program", "--duration", "600", "--", "java", "-cp", JAR, "programs.Server", "2", "1000000000")
    size, memory = Path("long").stat().st_size / 1e6, megabytes_to_show_a_fork("long")
    expect(size < 30 and memory < 500, f"ten minutes take {size:.1f} MB, at most 30, and open in {memory:.0f} MB, at most 500")


run_steps([bench_quick, bench_warm, bench_many_forks, bench_program, bench_long_program])
