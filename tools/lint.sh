#!/usr/bin/env bash
# Runs every linter. An argument narrows clang-tidy and clazy to the batches that hold such a path, as in "read/jmh".
set -euo pipefail
cd "$(dirname "$0")/.."

tools/format.sh --check
shellcheck --external-sources dev .ci/run tools/*.sh packaging/*.sh packaging/*.bash tests/data/stand-in/*

# Earlier versions of clang-tidy check all of Qt's headers too, and take five times as long.
readonly build=build/lint
cmake --preset lint --log-level=WARNING >/dev/null
targets() { ninja -C "$build" -t targets all | sed -nE "s#^($1): .*#\\1#p"; }
# Some sources need what moc generates. What it writes for a header is not ours to check, and stays empty.
targets '[a-z_]+_autogen|[a-z]+/moc/[a-z0-9_]+\.moc' | xargs ninja -C "$build" --quiet
targets '[a-z]+/moc/moc_[a-z0-9_]+\.cpp' | (cd "$build" && xargs truncate --size 0)

joined_sources() {
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json" | grep -v '/resources/\|_autogen/\|/\.qt/' |
        xargs -d '\n' grep -lE -e "${1:-}"
}

status=0
joined_sources "$@" | xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-22 -p "$build" --quiet 2> >(grep -v ' generated\.$' >&2) || status=1
joined_sources "$@" | xargs -d '\n' -n 1 -P "$(nproc)" clazy-standalone -p "$build" --checks=level1,no-fully-qualified-moc-types \
    --ignore-dirs='^/usr/|.*_autogen/' || status=1
((status == 0)) && echo "lint: clean"
