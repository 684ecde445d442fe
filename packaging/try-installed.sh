#!/usr/bin/env bash
# Uses an installed asmheat as a new user would. The arguments are the command that starts it; DISPLAY must be set.
set -euo pipefail

# Output goes through standard output, so the command may run in a root of its own.
expect() {
    local signature=$1
    shift
    "$@" >"$scratch" && grep -q -a "$signature" "$scratch" && return
    echo "failed: $*" >&2
    exit 1
}

scratch=$(mktemp)
trap 'rm -f "$scratch"; kill "${window:-}" 2>/dev/null || true' EXIT
readonly example=(:/example/g1.log :/example/parallel.log)

expect 'loop L' "$@" export "${example[0]}" --graph --format svg -o -
expect 'IEND' "$@" export "${example[@]}" --format png -o -
expect 'Heat by JVM idiom' "$@" export "${example[@]}" --format html -o -
"$@" --example &
window=$!
expect '^[0-9]' timeout 60 xdotool search --sync --onlyvisible --name 'g1.log'
