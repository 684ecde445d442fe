#!/usr/bin/env bash
# Prints the path of async-profiler's jar, which holds its libraries. Maven fetches it once, into the user's cache.
set -euo pipefail

readonly version=4.6
readonly checksum=a5d3d9f4582c2033fa9db518046e73ef97219801f3e7542b82e3e09261ebe493
readonly folder=${XDG_CACHE_HOME:-$HOME/.cache}/asmheat
readonly jar=$folder/async-profiler-$version.jar

is_sound() { [[ -f $jar ]] && sha256sum --check --status <<<"$checksum  $jar"; }

if ! is_sound; then
    [[ ${1:-} != --check ]] || exit 1
    mkdir -p "$folder"
    rm -f "$jar"
    # In a folder without a project, whose own settings would apply.
    (cd "$folder" && mvn -B -q dependency:copy "-Dartifact=tools.profiler:async-profiler:$version" -DoutputDirectory=. >&2)
    is_sound || {
        echo "$jar does not have the checksum $checksum." >&2
        exit 1
    }
fi
echo "$jar"
