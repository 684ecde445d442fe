#!/usr/bin/env python3
"""Records the programs of tests/jmh, and checks what comes out.

usage: check-programs.py COMMAND...     COMMAND starts asmheat
"""
import json
import os
import shutil
import signal
import subprocess
import time
import urllib.request
from functools import partial
from pathlib import Path
from typing import Any

from real_jmh import ASMHEAT, JAR, PROJECT, expect, jdks, percent_of_line, record, run_steps

SOURCES = PROJECT / "src/main/java"


def explanation(name: str, *options: str) -> Any:
    return json.loads(subprocess.check_output([*ASMHEAT, "explain", name, "--json", *options], stderr=subprocess.DEVNULL))["benchmarks"][0]


def check_known_split(jdk: str) -> None:
    name = Path(jdk).name
    shutil.copytree(SOURCES / "programs", "programs", dirs_exist_ok=True)
    os.environ["JAVA_TOOL_OPTIONS"] = "-Dgreeting=hello"
    made = record(name, "--program", "--java", jdk, "--", "java", "programs/Split.java", "3000")
    del os.environ["JAVA_TOOL_OPTIONS"]
    expect(made.returncode == 0 and made.stdout.startswith("hello\n"), f"{name}: the program has its output, and the user's options")
    whole = explanation(name)
    shares = [percent_of_line(whole, line) for line in (9, 11, 13)]
    expect(all(abs(100 * got / sum(shares) - share) < 8 for got, share in zip(shares, (25, 25, 50), strict=True)), f"a known split: {shares}")
    division = whole["findings"][0]
    place = division["places"][0]
    expect(division["kind"] == "division" and place["line"] == 26 and place["address"], "its finding has a line and an instruction")
    expect("Split.java:26  for (int i = 1;" in made.stdout, "a class that shares a file has its source")
    expect(percent_of_line(explanation(name, "--thread", "helper"), 9) > 95, "--thread leaves one thread")
    expect(percent_of_line(explanation(name, "--from", str(0.8 * whole["program"]["seconds"])), 13) > 95, "--from leaves the last part")


def start(name: str, jdk: str, *command: str) -> "subprocess.Popen[str]":
    words = [*ASMHEAT, "record", "--program", "--no-window", "--java", jdk, "--source", str(SOURCES), "-o", name, "--", *command]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True)


def check_server(jdk: str) -> None:
    name = "server-" + Path(jdk).name
    with start(name, jdk, "java", "-cp", JAR, "programs.Server") as recorder:
        port = next(iter(recorder.stdout or [])).strip()
        end = time.monotonic() + 4
        while time.monotonic() < end:
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://127.0.0.1:{port}/").read()
        os.killpg(recorder.pid, signal.SIGINT)
        output, _ = recorder.communicate()
    found = explanation(name)
    expect(recorder.returncode == 0 and found["program"]["was_stopped"] and "String.format" in output, "Ctrl+C ends a server, and findings follow")
    expect(percent_of_line(found, 14) + percent_of_line(found, 15) > 60, "the server's time is at its own lines")


def check_maven(jdk: str) -> None:
    name = "maven-" + Path(jdk).name
    project = PROJECT.parent / "maven"
    made = record(name, "--program", "--java", jdk, "--source", str(project / "src"), "--", "mvn", "-B", "-q", "-f", str(project), "test")
    found = explanation(name)
    expect(made.returncode == 0 and found["name"] == "Maven's tests" and "of the build tool" in made.stdout, "mvn test opens on the tests' JVM")
    expect(found["lines"][0]["method"].startswith("words.") and found["findings"], "it has the user's lines, and findings")


def check_endings() -> None:
    split = ["java", "-cp", JAR, "programs.Split"]
    made = record("status", "--program", "--", *split, "300", "3")
    expect(made.returncode == 1 and "exited with status 3" in made.stderr and explanation("status")["program"]["exit_status"] == 3,
           "an exit status is named")
    made = record("duration", "--program", "--duration", "1", "--", *split, "1000000")
    expect(made.returncode == 0 and explanation("duration")["program"]["seconds"] < 3, "--duration ends the program")
    made = record("killed", "--program", "--", "timeout", "--foreground", "-s", "KILL", "8", *split, "1000000")
    expect(made.returncode == 1 and "crashed or was killed" in made.stdout and explanation("killed")["findings"],
           "a killed program keeps what it had saved")
    made = record("crashed", "--program", "--", "timeout", "--foreground", "-s", "SEGV", "1", *split, "1000000")
    expect(made.returncode == 1 and "had not yet saved any samples" in made.stderr, "an early crash is named")
    made = record("none", "--program", "--", "true")
    expect(made.returncode == 1 and "started no JVM" in made.stderr and not Path("none").exists(), "a command without a JVM is named")
    made = record("heap", "--program", "--", "java", "-Xmx1k", "-version")
    expect(made.returncode == 1 and "Too small" in made.stderr, "a JVM that cannot start says why")
    made = record("memory", "--program", "--", "java", "-Xmx8m", "-XX:+ExitOnOutOfMemoryError", "-cp", JAR, "programs.Server", "500", "9")
    expect(made.returncode == 1 and "Terminating due to java.lang.OutOfMemoryError" in made.stderr, "a JVM that runs out of memory says so")
    made = record("later", "--program", "--", "sh", "-c", " ".join(split) + " 1500 & sleep 0.5")
    expect(made.returncode == 0 and explanation("later")["findings"], "a JVM that outlasts its command is waited for")


run_steps([*(partial(check, jdk) for check in (check_known_split, check_server, check_maven) for jdk in jdks()), check_endings])
