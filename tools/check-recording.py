#!/usr/bin/env python3
"""Records tests/jmh with real JMH and perf, and checks what comes out. With --bench, it times recording and opening.

usage: check-recording.py [--bench] COMMAND...     COMMAND starts asmheat
"""
import html
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "tests" / "jmh"
JAR = str(PROJECT / "target" / "benchmarks.jar")
is_bench = sys.argv[1] == "--bench"
asmheat = sys.argv[2 if is_bench else 1:]
failures = []


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def expect(holds, what):
    print(("ok      " if holds else "FAILED  ") + what)
    if not holds:
        failures.append(what)


def seconds_of(*command):
    start = time.monotonic()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.monotonic() - start


def check_every_fork():
    output_of(*asmheat, "record", "--no-window", "-o", "all of it.asmheat", JAR, "Sums", "-wi", "2", "-i", "2", "-prof", "gc")
    benchmarks = json.loads(output_of(*asmheat, "dump", "all of it.asmheat"))["benchmarks"]
    expect([len(each["forks"]) for each in benchmarks] == [2] * 4, "two benchmarks, two parameters and two forks")
    for benchmark in benchmarks:
        for fork in benchmark["forks"]:
            hottest = fork["regions"][0]
            shown = sum(each["heat"][0] or 0 for each in hottest["instructions"])
            expect(hottest["total"][0] > 30 and abs(shown - hottest["total"][0]) < 2,
                   f"{benchmark['name']} {benchmark['params']} fork {fork['number']}: {shown:.1f}% of {hottest['total'][0]}%")
    with zipfile.ZipFile("all of it.asmheat") as recording:
        expect(recording.testzip() is None, "it is a sound zip")
        expect(recording.read("sources/bench/Sums.java") == (PROJECT / "src/main/java/bench/Sums.java").read_bytes(), "it holds the source")


def check_added_flags():
    output_of(*asmheat, "record", "--no-window", "-o", "a.asmheat", "--vs-jvm-args", "-XX:-UseSuperWord", JAR, "Sums",
              "-p", "size=1000", "-f", "1", "-wi", "1", "-i", "1")
    flags = [re.findall("# VM options: (.*)", zipfile.ZipFile(name).read("console.log").decode()) for name in ("a.asmheat", "a-vs.asmheat")]
    expect(flags[0] == ["-Xmx256m", "-Xmx512m"] and flags[1] == [each + " -XX:-UseSuperWord" for each in flags[0]],
           f"--vs-jvm-args adds to the flags of @Fork: {flags}")


def printed_decisions(log):
    """What -XX:+PrintInlining says, as (caller, callee, reason). A compiled method's own calls have no caller."""
    decisions, callers = set(), []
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


def check_decisions():
    output_of(*asmheat, "record", "--no-window", "-o", "decisions.asmheat", JAR, "Csv|calleeTooBig|Causes.megamorphic", "-f", "1", "-wi", "2", "-w", "1",
              "-i", "1", "-r", "1", "-jvmArgsAppend", "-XX:+UnlockDiagnosticVMOptions -XX:+PrintInlining -Xbatch")
    for number, benchmark in enumerate(json.loads(output_of(*asmheat, "explain", "decisions.asmheat", "--json"))["benchmarks"], 1):
        printed = printed_decisions(zipfile.ZipFile("decisions.asmheat").read(f"forks/benchmark-{number}-fork-1.log").decode(errors="replace"))
        wrong, count, pending = [], 0, [(None, root) for root in benchmark["tree"]]
        while pending:
            caller, node = pending.pop()
            pending += [(node["method"], child) for child in node["children"]]
            if node["reason"] and "$$Lambda" not in node["method"] + caller:
                count += 1
                # A virtual call is printed under the name of the method that it was declared with.
                name = node["method"].split("::")[1] if node["reason"] == "virtual call" else node["method"]
                if not any(above in (None, caller) and callee.endswith(name) and node["reason"] in reason for above, callee, reason in printed):
                    wrong.append((caller, node["method"], node["reason"]))
        expect(count > 0 and not wrong, f"{benchmark['name']}: {count - len(wrong)} of {count} decisions are those of PrintInlining {wrong or ''}")


def cpu_seconds_of(process):
    return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{process.pid}/task").glob("*/schedstat")) / 1e9


def bench():
    run = ["Sums.weighted", "-p", "size=1000", "-f", "6"]
    start = time.monotonic()
    recorder = subprocess.Popen([*asmheat, "record", "--no-window", "-o", "timed.asmheat", JAR, *run],
                                stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    readings = [(time.monotonic(), cpu_seconds_of(recorder)) for line in recorder.stderr if "iteration" in line]
    expect(recorder.wait() == 0, "the recording succeeds")
    recording = time.monotonic() - start
    with zipfile.ZipFile("timed.asmheat") as archive:
        archive.extractall("unpacked")
    profiler = json.loads(Path("unpacked/recording.json").read_text())["commands_run"][0][-1]
    plain = seconds_of("java", "-jar", JAR, *run, "-prof", re.sub(r";save\w+ToFile=[^;]*", "", profiler))
    expect(recording <= 1.1 * plain, f"recording takes {recording:.1f} s, JMH alone {plain:.1f} s: {recording / plain:.3f}, target 1.1")
    share = (readings[-1][1] - readings[0][1]) / (readings[-1][0] - readings[0][0])
    expect(share < 0.01, f"asmheat uses {share:.3%} of a core while JMH measures, target 1%")

    show = ["--fork", "1", "--format", "txt", "-o", "-"]
    files = [word for suffix in ("log", "perf") for word in ("--with", f"unpacked/forks/benchmark-1-fork-1.{suffix}")]
    times = [(seconds_of(*asmheat, "export", "timed.asmheat", *show), seconds_of(*asmheat, "export", "unpacked/console.log", *files, *show))
             for _ in range(10)]
    packed, loose = (min(each) for each in zip(*times))
    expect(packed <= 1.5 * loose, f"6 forks open in {packed * 1000:.0f} ms, the console log with one fork's files in "
           f"{loose * 1000:.0f} ms: {packed / loose:.2f}, target 1.5")


subprocess.run(["mvn", "-B", "-q", "package"], cwd=PROJECT, check=True)
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["XDG_CONFIG_HOME"] = folder
    for step in [bench] if is_bench else [check_every_fork, check_added_flags, check_decisions]:
        step()
sys.exit(1 if failures else 0)
