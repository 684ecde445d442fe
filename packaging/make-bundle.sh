#!/usr/bin/env bash
# Makes the portable bundle from a build folder. `./dev package` runs it in the toolchain.
set -euo pipefail
umask 022
readonly build=$1 packages=$2
here=$(dirname "$0")
name=asmheat-$("$build/bin/asmheat" --version | cut -d' ' -f2)-linux-$(uname -m)
libraries=/usr/lib/$(g++ -print-multiarch)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
readonly bundle=$work/$name

# Copies a file of the system into the bundle, and notes it for its licence.
take() {
    install -D -m 644 "$1" "$bundle/$2"
    realpath "$1" >>"$work/taken"
}

cmake --install "$build" --prefix "$bundle" --strip >/dev/null
mkdir "$bundle/libexec"
mv "$bundle/bin/asmheat" "$bundle/libexec/"
install "$here/launcher.sh" "$bundle/bin/asmheat"

for plugin in "$libraries"/qt6/plugins/{platforms/libq{xcb,offscreen,wayland-generic}.so,{iconengines,imageformats}/libqsvg*.so} \
    "$libraries"/qt6/plugins/{wayland-shell-integration/libxdg-shell.so,wayland-decoration-client/libbradient.so} \
    "$libraries"/qt6/plugins/platforminputcontexts/libcompose*.so; do
    take "$plugin" "lib/${plugin#"$libraries"/qt6/}"
done
take "$libraries/graphviz/libgvplugin_dot_layout.so.6" lib/graphviz/libgvplugin_dot_layout.so.6
sed -n '/^libgvplugin_dot_layout/,/^}/p' "$libraries/graphviz/config6a" >"$bundle/lib/graphviz/config6a"

find "$bundle/libexec" "$bundle/lib" -type f \( -name asmheat -o -name '*.so*' \) -exec ldd {} + |
    awk '$2 == "=>" { print $3 }' | sort -u >"$work/needed"
while read -r library; do
    take "$library" "lib/$(basename "$library")"
done <"$work/needed"
take "$(ldd "$bundle/libexec/asmheat" | awk '$1 ~ /^\// { print $1 }')" lib/loader
chmod +x "$bundle/lib/loader"

for font in /usr/share/fonts/*/*/{Inter,JetBrainsMono}-{Regular,SemiBold,Bold}.[ot]tf; do
    take "$font" "share/fonts/$(basename "$font")"
done
cp "$here/fonts.conf" "$bundle/share/fonts/"

xargs dpkg --search <"$work/taken" | grep -v '^diversion' | cut -d: -f1 | sort -u >"$work/packages"
while read -r package; do
    install -D -m 644 "/usr/share/doc/$package/copyright" "$bundle/licences/$package"
done <"$work/packages"
cp -rL /usr/share/common-licenses "$bundle/licences/"
{
    echo "The bundle holds files of these Debian 13 packages, unchanged. Their sources are in Debian's archive."
    # shellcheck disable=SC2016 # They are dpkg-query's fields.
    xargs dpkg-query --show --showformat '${Package} ${Version} (source: ${source:Package})\n' <"$work/packages"
} >"$bundle/licences/README"

tar -C "$work" --owner=0 --group=0 --sort=name -cf - "$name" | xz -T0 -3 >"$packages/$name.tar.xz"
echo "made $packages/$name.tar.xz"
