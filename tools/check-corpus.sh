#!/usr/bin/env bash
# Holds `asmheat dump` against what JMH printed in the corpus beside the checkout, and `asmheat explain` against the
# benchmarks there whose cause is known. Arguments choose sets of logs for the first.
set -euo pipefail
cd "$(dirname "$0")/.."

../shared/tools/check-logs "$@"
(($#)) || ../shared/tools/check-findings
