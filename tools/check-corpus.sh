#!/usr/bin/env bash
# Checks asmheat against the corpus beside the checkout: `dump` against what JMH printed, `explain` and `diff` against
# the cases whose cause is known, and the exported assembly against two assemblers. Arguments choose sets of logs for
# the first, and leave out the rest.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! -x ../shared/tools/check-logs ]]; then
    echo "check-corpus: skipped, since there is no corpus in ../shared."
    exit
fi
../shared/tools/check-logs "$@"
(($# == 0)) || exit 0
../shared/tools/check-findings
../shared/tools/check-findings --expected ../shared/logs/suite/expected.tsv
../shared/tools/check-changes

checkout=$PWD
# shellcheck source=tools/toolchain.sh
source "$checkout/tools/toolchain.sh"
for needed in llvm-mca:llvm x86_64-linux-gnu-as:binutils-x86-64-linux-gnu aarch64-linux-gnu-as:binutils-aarch64-linux-gnu; do
    type -P "${needed%:*}" >/dev/null || install_missing "${needed#*:}"
done
find ../shared/logs -name '*.log' -print0 | xargs -0 tools/check-assembly.py
