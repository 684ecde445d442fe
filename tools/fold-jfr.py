#!/usr/bin/env python3
"""Prints each distinct stack of a JFR file with its count, as the JDK's `jfr print` reads them. jfr_test checks asmheat's
reader against that.

usage: fold-jfr.py JFR-COMMAND FILE
"""

import json
import subprocess
import sys
from collections import Counter

command = [sys.argv[1], "print", "--json", "--stack-depth", "2048", "--events", "jdk.ExecutionSample", sys.argv[2]]
stacks: Counter[str] = Counter()
for event in json.loads(subprocess.check_output(command))["recording"]["events"]:
    frames = (event["values"]["stackTrace"] or {}).get("frames", [])
    stacks[" ".join(f"{each['method']['name']}:{each['lineNumber']}" for each in frames if each["lineNumber"] > 0)] += 1
for stack, count in sorted(stacks.items()):
    if stack:
        print(stack, count)
