#!/usr/bin/env python3
"""Exports the hottest loop of each log, and gives it to the GNU assembler and to llvm-mca. A refusal must say why.

usage: check-assembly.py LOG...
"""
import json
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ASMHEAT = [str(Path(__file__).resolve().parent.parent / "dev"), "start"]
TOOLS = {
    "x86": [["x86_64-linux-gnu-as", "-o", os.devnull], ["llvm-mca", "-mtriple=x86_64", "-mcpu=icelake-server", "-iterations=1"]],
    "aarch64": [["aarch64-linux-gnu-as", "-march=armv8.4-a+sve2", "-o", os.devnull],
                ["llvm-mca", "-mtriple=aarch64", "-mcpu=a64fx", "-iterations=1"]],
}


def choices_in(log: str) -> list[list[str]]:
    """The log with the options that choose one benchmark, for the first few of those."""
    dumped = subprocess.run([*ASMHEAT, "dump", log], capture_output=True, check=False)
    return [[log, "--run", str(each["run"]), "--benchmark", each["name"] or "", *(["--mode", each["mode"]] if each["mode"] else []),
             *(f"--param={name}={value}" for name, value in each["params"].items())]
            for each in (json.loads(dumped.stdout)["benchmarks"][:4] if dumped.returncode == 0 else [])]


def outcome_of(choice: list[str]) -> str:
    exported = subprocess.run([*ASMHEAT, "export", *choice, "--format", "s", "-o", "-"], capture_output=True, text=True, check=False)
    if exported.returncode == 1 and exported.stderr:
        return "refused: " + re.sub(r"(?<=before )\w+|0x\w+|\d+|“.*”", "…", exported.stderr.splitlines()[-1].split(": ", 2)[-1])[:70]
    for tool in TOOLS["aarch64" if exported.stdout.startswith("//") else "x86"]:
        result = subprocess.run(tool, input=exported.stdout, capture_output=True, text=True, check=False)
        if exported.returncode or result.returncode or "error" in result.stderr:
            return f"FAILED {choice}: {tool[0]}: {exported.stderr[-200:]}{result.stderr[:300]}"
    return "assembled"


with ThreadPoolExecutor(os.cpu_count()) as pool:
    outcomes = Counter(pool.map(outcome_of, [each for choices in pool.map(choices_in, sys.argv[1:]) for each in choices]))
for outcome, count in outcomes.most_common():
    print(f"{count:4} {outcome}")
sys.exit(not outcomes["assembled"] or any(each.startswith("FAILED") for each in outcomes))
