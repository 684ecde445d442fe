#!/usr/bin/env python3
"""Records tests/jmh with real JMH, and checks what comes out.

usage: check-recording.py COMMAND...     COMMAND starts asmheat
"""

import html
import os
import re
import signal
import subprocess
import zipfile
from functools import partial
from pathlib import Path
from typing import Any

from real_jmh import ASMHEAT, JAR, PROJECT, benchmarks_of, expect, explained, jdks, percent_of_line, record, run_steps

BRIEF = ["-wi", "1", "-w", "200ms", "-i", "2", "-r", "200ms"]


def check_known_splits(jdk: str) -> None:
    name = Path(jdk).name + ".asmheat"
    made = record(name, "--java", jdk, JAR, "Depot.(three|beside|after|polling)|Dock", "-f", "1", "-wi", "2", "-w", "1", "-i", "3", "-r", "1")
    expect(made.returncode == 0 and "warning" not in made.stderr.lower(), f"{jdk} records without a warning")
    found = explained(name)

    def expect_lines(method: str, shares: dict[int, int], within: float) -> None:
        got = {line: round(percent_of_line(found[method], line), 1) for line in shares}
        expect(all(abs(got[line] - share) <= within for line, share in shares.items()), f"{method}: {got}")

    def kinds(method: str) -> list[str]:
        return [each["kind"] for each in found[method]["findings"]]

    expect_lines("threeCalls", {39: 60, 40: 30, 41: 10}, 4)
    expect_lines("besideAuditor", {83: 100}, 5)
    expect("division" not in kinds("besideAuditor"), "another thread's division is no finding")
    expect_lines("afterDraw", {99: 100}, 15)
    expect(found["afterDraw"]["untimed_percent"] > 60, "setup is untimed")
    expect_lines("polling", {105: 100}, 5)
    expect_lines("contended", {63: 50, 64: 50}, 10)
    expect_lines("pooled", {42: 100}, 5)
    expect(all("waiting" in kinds(each) for each in ("polling", "contended", "pooled")), "waiting is a finding")
    expect(percent_of_line(found["pooled"]["working_threads"][0], 32) > 85, "the pool's work follows")
    expect_lines("both", {49: 12, 50: 38, 56: 50}, 5)
    expect(percent_of_line(found["json"], 71) + percent_of_line(found["json"], 72) > 85, "Gson's time is at the lines that call it")
    with zipfile.ZipFile(name) as recording:
        expect(recording.testzip() is None, "it is a sound zip")
        expect(recording.read("sources/stacks/Dock.java") == (PROJECT / "src/main/java/stacks/Dock.java").read_bytes(), "it holds the source")
        expect(not any(b"user.home" in recording.read(each) for each in recording.namelist()), "it holds no system properties")


def check_mishaps() -> None:
    made = record("mishaps.asmheat", JAR, "Mishaps", "-f", "1", *BRIEF)
    named = re.findall(r"^Mishaps\.(\w+): (?:VM|java)", made.stderr, re.M)
    expect(made.returncode == 1 and named == ["exitsWithThree", "exitsWithZero", "failsMidway"], f"each failure is named: {named}")
    forks = {each["name"]: each["forks"][0] for each in benchmarks_of("dump", "mishaps.asmheat")}
    expect(forks["stacks.Mishaps.floods"]["score"], "a flood of NUL bytes leaves the score")
    hottest = forks["stacks.Mishaps.hasOwnFlags"]["regions"][0]
    expect(hottest["source"].startswith("c1") and hottest["total"][0] > 80, "a fork keeps its flags, and C1's code is printed")
    for option in (["-bm", "ss"], ["-v", "EXTRA"]):
        made = record(option[1], JAR, "Depot.three", "-f", "1", *BRIEF, *option)
        total = sum(each["total"][0] for each in benchmarks_of("dump", option[1])[0]["forks"][0]["regions"] if each["total"])
        expect(made.returncode == 0 and total <= 100.01, f"{' '.join(option)} works")


def check_two_sides() -> None:
    record("a.asmheat", "--vs-jvm-args", "-XX:-UseSuperWord", "--vs-java", jdks()[-1], JAR, "Sums", "-p", "size=1000", "-f", "1", *BRIEF)
    consoles = [zipfile.ZipFile(name).read("console.log").decode() for name in ("a.asmheat", "a-vs.asmheat")]
    flags = [re.findall("# VM options: (.*)", each) for each in consoles]
    expect(flags[0] == ["-Xmx256m", "-Xmx512m"] and flags[1] == [each + " -XX:-UseSuperWord" for each in flags[0]],
           f"--vs-jvm-args adds to the flags of @Fork: {flags}")
    expect(f"# VM invoker: {jdks()[-1]}" in consoles[1], "--vs-java chooses the JVM")
    expect(all("# Blackhole mode: compiler" in each for each in consoles), "both sides have the same Blackhole")


def check_events() -> None:
    made = record("events.asmheat", "--events", "cpu-clock,page-faults", JAR, "Depot.three", "-f", "1", "-wi", "1", "-w", "1", "-i", "1", "-r", "1")
    if "does not let perf sample" in made.stderr:
        print("skipped --events, since the system does not let perf sample")
        return
    fork = benchmarks_of("dump", "events.asmheat")[0]["forks"][0]
    total = fork["regions"][0]["total"]
    expect([each["name"] for each in fork["events"]] == ["wall-clock", "cpu-clock", "page-faults"] and abs(total[0] - total[1]) < 10,
           f"--events adds its columns: {total}")


def check_interruptions() -> None:
    for sign in (signal.SIGINT, signal.SIGKILL):
        command = [*ASMHEAT, "record", "--no-window", "-o", sign.name, JAR, "Depot.three", "-f", "9", *BRIEF]
        environment = {**os.environ, "TMPDIR": os.getcwd()}
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, env=environment) as recorder:
            next(line for line in recorder.stderr or [] if "fork 3 of 9" in line)
            recorder.send_signal(sign)
        forks = benchmarks_of("dump", sign.name)[0]["forks"]
        expect(len(forks) == 2 and all(each["regions"] for each in forks), f"the forks before {sign.name} open")


def printed_decisions(log: str) -> set[tuple[str | None, str, str]]:
    """What -XX:+PrintInlining says, as (caller, callee, reason). A compiled method's own calls have no caller."""
    decisions: set[tuple[str | None, str, str]] = set()
    callers: list[tuple[int, str]] = []
    for line in html.unescape(log).splitlines():
        call = re.search(r"@ \d+ +([\w.$/]+::[\w$<>]+) \([^)]*\)(?:   (?:failed to inline: )?(.*))?", line)
        if not call and "TypeProfile" not in line:
            callers = []
        if call:
            callers = [each for each in callers if each[0] < call.start()]
            decisions.add((callers[-1][1] if callers else None, call[1], (call[2] or "").strip()))
            if not re.search(r"\$\$Lambda|\$\$StringConcat|LambdaForm\$|\$Holder::", call[1]):
                callers.append((call.start(), call[1]))
    return decisions


def check_decisions() -> None:
    for method in ("Csv", "calleeTooBig", "Causes.megamorphic"):
        flags = f"-XX:+UnlockDiagnosticVMOptions -XX:+PrintInlining -Xbatch -XX:LogFile={method}.log"
        record(method, JAR, method, "-f", "1", "-wi", "2", "-w", "1", "-i", "1", "-r", "1", "-jvmArgsAppend", flags)
        printed = printed_decisions(Path(f"{method}.log").read_text(errors="replace"))
        wrong, count = [], 0
        pending: list[tuple[str, Any]] = [("", root) for root in benchmarks_of("explain", method)[-1]["tree"]]
        while pending:
            caller, node = pending.pop()
            pending += [(node["method"] or "", child) for child in node["children"]]
            if node["reason"] and "$$Lambda" not in node["method"] + caller:
                count += 1
                # A virtual call is printed under the name of the method that it was declared with.
                name = node["method"].split("::")[1] if node["reason"] == "virtual call" else node["method"]
                if not any(above in (None, caller) and callee.endswith(name) and node["reason"] in reason for above, callee, reason in printed):
                    wrong.append((caller, node["method"], node["reason"]))
        expect(count > 0 and not wrong, f"{method}: {count - len(wrong)} of {count} decisions are those of PrintInlining {wrong or ''}")


run_steps([*(partial(check_known_splits, jdk) for jdk in jdks()), check_mishaps, check_two_sides, check_events, check_decisions, check_interruptions])
