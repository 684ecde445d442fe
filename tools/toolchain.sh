# shellcheck shell=bash
# Provides the toolchain that packaging/debian-packages.txt lists. Debian 13 and later install it as it is.
# Debian 12 lacks KSyntaxHighlighting for Qt 6, so there commands run with the /usr of a cached Debian 13 root.

readonly package_list=${checkout:?}/packaging/debian-packages.txt
readonly cache=${XDG_CACHE_HOME:-$HOME/.cache}/asmheat
toolchain_root=

say() { printf 'dev: %s\n' "$@" >&2; }

fail() {
    say "$@"
    exit 1
}

listed_packages() { sed -e 's/#.*//' -e '/^[[:space:]]*$/d' "$package_list" | sort -u; }

install_missing() {
    local package missing=() elevate=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "installing with apt-get: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null ||
            fail "installing needs root, and there is no sudo." "Run as root: apt-get install ${missing[*]}"
        elevate=(sudo)
    fi
    # dpkg first finishes whatever an interrupted run left half installed. One unreachable third-party
    # source fails the update, but need not stop the installation.
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive sh -c \
        'dpkg --configure -a; apt-get update -qq; apt-get install -y -qq --no-install-recommends "$@"' \
        sh "${missing[@]}" >&2 ||
        fail "the packages could not be installed; the cause is above." \
            "Check the network and your right to use sudo, or run as root: apt-get install ${missing[*]}"
}

# The root appears under its final name only when it is whole, so an interrupted run leaves nothing to trust.
make_root() {
    local packages partial=$cache/partial
    packages=$(listed_packages | paste -sd,)
    say "making a Debian 13 root in $toolchain_root (about 2 GB, a few minutes) with: ${packages//,/ }"
    rm -rf "$partial"
    mkdir -p "$partial"
    # Going through tar leaves files that belong to the user, who can then delete the cache without sudo.
    mmdebstrap --variant=apt --include="$packages" trixie - ${ASMHEAT_MIRROR:+"$ASMHEAT_MIRROR"} 2>"$cache/setup.log" |
        tar -x -C "$partial" --no-same-owner ./usr ./etc ./var/lib/dpkg || {
        tail -n 8 "$cache/setup.log" >&2
        fail "the Debian 13 root could not be made; all the output is in $cache/setup.log." \
            "It needs the network (ASMHEAT_MIRROR names another Debian mirror), 5 GB of free disk," \
            "an up-to-date debian-archive-keyring and, unless you are root, a line for you in /etc/subuid."
    }
    mv "$partial" "$toolchain_root"
    # Other checkouts may use another list, so a root goes only after a week without use.
    find "$cache" -maxdepth 1 -name 'root-*' -mtime +7 ! -path "$toolchain_root" -exec rm -rf {} +
}

provide_root() {
    toolchain_root=$cache/root-$(listed_packages | sha256sum | cut -c1-12)
    install_missing bubblewrap
    if [[ ! -d $toolchain_root ]]; then
        install_missing mmdebstrap uidmap debian-archive-keyring
        mkdir -p "$cache" || fail "cannot write to $cache." "Set XDG_CACHE_HOME to a folder of your own."
        (
            flock 9
            [[ -d $toolchain_root ]] || make_root
        ) 9>"$cache/lock"
    fi
    touch "$toolchain_root"
    in_toolchain true ||
        fail "bubblewrap cannot start; the cause is above. It needs user namespaces." \
            "Allow them (sysctl kernel.unprivileged_userns_clone=1; in a container, --privileged), or use Debian 13."
}

provide_toolchain() {
    local packages
    [[ -r /etc/debian_version ]] ||
        fail "this script installs Debian packages, and this system is not Debian." \
            "Install the equivalents of $package_list, then: cmake --workflow --preset release"
    if [[ $(</etc/debian_version) =~ ^(1[3-9]|[2-9][0-9]|trixie|forky) ]]; then
        mapfile -t packages < <(listed_packages)
        install_missing "${packages[@]}"
    else
        provide_root
    fi
}

# What bubblewrap needs to put the root in place, an argument per line. None where the system is the toolchain.
toolchain_binds() {
    local path
    [[ -n $toolchain_root ]] || return 0
    for path in /usr /etc/alternatives /etc/ld.so.cache /var/lib/dpkg; do
        printf '%s\n' --ro-bind "$toolchain_root$path" "$path"
    done
    printf '%s\n' --setenv FONTCONFIG_PATH "$toolchain_root/etc/fonts"
}

in_toolchain() {
    if [[ -z $toolchain_root ]]; then
        "$@"
        return
    fi
    local binds
    mapfile -t binds < <(toolchain_binds)
    bwrap --dev-bind / / "${binds[@]}" --die-with-parent --setenv PATH /usr/bin --setenv LC_ALL C.UTF-8 -- "$@"
}
