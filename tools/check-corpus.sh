#!/usr/bin/env bash
# Holds `asmheat dump` against what JMH printed in the corpus beside the checkout. Arguments choose sets of logs.
set -euo pipefail
cd "$(dirname "$0")/.."

shared=$(realpath ../shared)
corrected=$(mktemp)
trap 'rm -f "$corrected"' EXIT

# The corpus counts three `Decoding compiled method 0x…: Code:` lines of constructor-handle.log as instructions:
# one in region 1 and two in region 3. They are HotSpot's headers, so the right counts are 63 and 14.
sed -e '/"collapsed\/constructor-handle.log"/{s/"instructions":64,/"instructions":63,/;s/"instructions":16,/"instructions":14,/}' \
    -e "s|^{\"log\":\"|&$shared/logs/|" "$shared/logs/expected.jsonl" >"$corrected"
"$shared/tools/check-logs" --expected "$corrected" "$@"
