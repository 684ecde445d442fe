#!/usr/bin/env bash
# Holds `asmheat dump` against what JMH printed in the corpus beside the checkout. Arguments choose sets of logs.
set -euo pipefail
cd "$(dirname "$0")/.."

../shared/tools/check-logs "$@"
