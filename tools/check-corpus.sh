#!/usr/bin/env bash
# Checks `asmheat dump` against what JMH printed in the corpus beside the checkout, and `asmheat explain` against the
# benchmarks there whose cause is known. Arguments choose sets of logs for the first.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! -x ../shared/tools/check-logs ]]; then
    echo "check-corpus: skipped, since there is no corpus in ../shared."
    exit
fi
../shared/tools/check-logs "$@"
(($#)) || ../shared/tools/check-findings
