#!/usr/bin/env bash
# Uses an installed asmheat as a new user would. The arguments are the command that starts it.
# JAR must name the benchmarks of tests/jmh.
# DISPLAY and WAYLAND_DISPLAY must name servers. With WAYLAND_DISPLAY empty, only X11 is tried.
set -euo pipefail

# Output goes through standard output, so the command may run in a root of its own.
expect() {
    local signature=$1
    shift
    "$@" >"$scratch" && grep -q -a "$signature" "$scratch" && return
    echo "failed: $*" >&2
    exit 1
}

close_window() {
    [[ -n ${window:-} ]] || return 0
    kill "$window" 2>/dev/null || true
    wait "$window" || true
    window=
}

scratch=$(mktemp)
trap 'close_window; rm -f "$scratch" "$scratch.wayland"' EXIT
readonly example=:/example/Histogram.asmheat

expect 'An atomic update' "$@" explain $example
expect 'loop L' "$@" export $example --graph --format svg -o -
# The first of these needs KSyntaxHighlighting's themes, and the second Capstone.
expect 'IEND' "$@" export $example --theme Monokai --format png -o -
printf '[Entry Point]\n0x00007f0000001000: 4885 c074 0248 ffc0 | c3\n' | gzip | expect 'testq' "$@" dump --isa x86-64 -

runs=$(mktemp -d "$PWD/runs-XXXX")
expect 'An atomic update' "$@" record --no-window -o "$runs/first.asmheat" "$JAR" Histogram -wi 2 -i 2
expect 'By method' "$@" export $example "$runs/first.asmheat" --format html -o -
expect 'IEND' "$@" export $example "$runs/first.asmheat" --overview --format png -o -

QT_QPA_PLATFORM=xcb "$@" --example &
window=$!
expect '^[0-9]' timeout 60 xdotool search --sync --onlyvisible --name 'Histogram.asmheat'
close_window

[[ -n $WAYLAND_DISPLAY ]] || exit 0
# Wayland shows no client another's windows, so the protocol itself has to tell.
QT_QPA_PLATFORM=wayland WAYLAND_DEBUG=client "$@" --example 2>"$scratch.wayland" &
window=$!
for request in 'set_title("Histogram.asmheat' 'attach(wl_buffer'; do
    expect "$request" timeout 60 grep -m 1 "$request" <(tail -n +1 -f --pid=$window "$scratch.wayland")
done
