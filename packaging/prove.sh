#!/usr/bin/env bash
# Proves the three ways to install, each with the checkout out of reach. Run `./dev package` first.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/toolchain.sh
source "$checkout/tools/toolchain.sh"
provide_toolchain run
install_missing bubblewrap mmdebstrap uidmap xvfb xdotool weston git xz-utils default-jdk-headless maven linux-perf

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$work"' EXIT
cd "$work"
mkdir -m 700 home
cp -r "$checkout/tests/jmh" project
mvn -B -q -f project clean package
export JAR=$work/project/target/benchmarks.jar
Xvfb -displayfd 3 -screen 0 1280x720x24 -noreset 3>display 2>/dev/null &
export XDG_RUNTIME_DIR=$work/home WAYLAND_DISPLAY=wayland
weston --backend=headless-backend.so --socket=$WAYLAND_DISPLAY --log=weston.log 2>/dev/null &
timeout 60 sh -c 'until [ -s display ] && [ -S home/wayland ]; do sleep 0.1; done' || fail "Xvfb or Weston did not start."
DISPLAY=:$(<display)
export DISPLAY
readonly hidden=(--die-with-parent --tmpfs "$checkout" --setenv HOME "$work/home" --setenv LC_ALL C.UTF-8)

try() {
    local what=$1
    shift
    "$checkout/packaging/try-installed.sh" "$@"
    say "proved: $what"
    while xdotool search --name Histogram.asmheat >/dev/null; do sleep 0.1; done
}

tar -xf "$checkout"/build/packages/asmheat-*.tar.xz
mv asmheat-* 'any folder'
try "the bundle, on $(sed -n 's/^PRETTY_NAME=//p' /etc/os-release)" bwrap --dev-bind / / "${hidden[@]}" "$work/any folder/bin/asmheat"

cp "$checkout"/build/packages/asmheat_*.deb asmheat.deb
chmod a+rX . asmheat.deb
mkdir root
mmdebstrap --quiet --variant=apt --hook-dir=/usr/share/mmdebstrap/hooks/file-mirror-automount --include="$work/asmheat.deb" \
    --include=default-jre-headless,linux-perf trixie - ${ASMHEAT_MIRROR:+"$ASMHEAT_MIRROR"} | tar -x -C root --no-same-owner --exclude='./dev/*'
# The package only recommends Qt's Wayland plug-in.
WAYLAND_DISPLAY='' try "the .deb, in a clean Debian 13" bwrap --bind root / --dev /dev --proc /proc --ro-bind /sys /sys \
    --ro-bind /etc/hosts /etc/hosts --bind /tmp /tmp --unsetenv JAVA_HOME --setenv PATH /usr/bin "${hidden[@]}" /usr/bin/asmheat

git clone --quiet "file://$checkout" clone
in_toolchain cmake -S clone -B clone/build -G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF >/dev/null
in_toolchain cmake --build clone/build >/dev/null
in_toolchain cmake --install clone/build --prefix "$work/prefix" >/dev/null
rm -rf clone
# It takes only its libraries from the toolchain, so that it finds the system's java and perf.
# shellcheck disable=SC2016 # The inner shell expands them.
try "cmake --install from a clone" bwrap --dev-bind / / "${hidden[@]}" bash -c \
    "$(declare -f exec_on_system); toolchain_root=${toolchain_root@Q}; "'exec_on_system "$0" "$@"' "$work/prefix/bin/asmheat"
