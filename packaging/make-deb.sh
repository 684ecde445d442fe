#!/usr/bin/env bash
# Makes the Debian 13 package from a build folder, and checks it. `./dev package` runs it in the toolchain.
set -euo pipefail
umask 022
readonly build=$1 packages=$2
version=$("$build/bin/asmheat" --version | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)
# Debian requires an address. Whoever publishes the package gives theirs.
readonly maintainer="${DEBFULLNAME:-The asmheat developers} <${DEBEMAIL:-asmheat@example.org}>"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
readonly tree=$work/debian/asmheat

cmake --install "$build" --prefix "$tree/usr" >/dev/null
readonly program=$tree/usr/bin/asmheat
find "$tree/usr" -type f \( -path "$program" -o -name '*.so' \) -exec strip --strip-unneeded --remove-section=.comment {} +
printf 'asmheat (%s) unstable; urgency=medium\n\n  * Version %s.\n\n -- %s  %s\n' \
    "$version" "$version" "$maintainer" "$(date -R -r "$build/bin/asmheat")" >"$tree/usr/share/doc/asmheat/changelog"
gzip -9n "$tree/usr/share/doc/asmheat/changelog" "$tree/usr/share/man/man1/asmheat.1"

mkdir "$tree/DEBIAN"
touch "$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$program")
cat >"$tree/DEBIAN/control" <<END
Package: asmheat
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, qt6-qpa-plugins, qt6-svg-plugins, fonts-inter, fonts-jetbrains-mono
Recommends: qt6-wayland
Suggests: default-jdk-headless, linux-perf
Section: devel
Priority: optional
Description: profiler and hot-assembly viewer for JMH benchmarks and Java programs
 It shows where the time goes, from Java lines down to the compiled code,
 compares two runs, and exports images and HTML pages.
END
(cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

readonly deb=$packages/asmheat_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$tree" "$deb"
desktop-file-validate "$tree/usr/share/applications/asmheat.desktop"
appstreamcli validate --no-net "$tree"/usr/share/metainfo/*.xml
lintian --fail-on error "$deb"
