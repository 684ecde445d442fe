# shellcheck shell=bash
# Provides the packages that packaging/debian-packages.txt lists. Where the system's apt can install them all, it does.
# On any other Linux, commands run with the /usr of a Debian 13 root in the user's cache, which grows as it is needed.

readonly package_list=${checkout:?}/packaging/debian-packages.txt
readonly cache=${XDG_CACHE_HOME:-$HOME/.cache}/asmheat
readonly debian_root=$cache/debian-13
# Empty where the system itself is the toolchain.
toolchain_root=

say() { printf 'dev: %s\n' "$@" >&2; }

fail() {
    say "$@"
    exit 1
}

# The packages of the named groups, or of all.
packages_of() {
    awk -v wanted=" $* " '/^\[/ { isWanted = wanted == "  " || index(wanted, " " substr($0, 2, length - 2) " ") }
        /^[a-z]/ && isWanted' "$package_list" | sort -u
}

# Those of the packages that the system at the given root lacks.
missing_in() {
    local status=$1/var/lib/dpkg/status
    shift
    [[ -r $status ]] || status=/dev/null
    awk '/^Package: / { name = $2 } /^Status: .* installed$/ { print name }' "$status" |
        grep -vxFf - <(printf '%s\n' "$@") || true
}

as_administrator() {
    if ((EUID == 0)); then
        "$@"
    else
        command -v sudo >/dev/null || fail "installing needs root, and there is no sudo."
        sudo "$@"
    fi
}

# The root's files belong to the user, so dpkg must only seem to give them to others. A real attempt would fail with an
# error that fakeroot does not expect, since a user's namespace knows no other users.
as_administrator_of_root() {
    bwrap --bind "$debian_root" / --dev /dev --proc /proc --tmpfs /tmp --ro-bind /etc/resolv.conf /etc/resolv.conf \
        --ro-bind /etc/hosts /etc/hosts --chdir / --die-with-parent --setenv PATH /usr/sbin:/usr/bin \
        --setenv LC_ALL C.UTF-8 --unsetenv TMPDIR --setenv FAKEROOTDONTTRYCHOWN 1 -- fakeroot-sysv "$@"
}

# Takes the system's root, the function that runs a command there with all rights, and the packages.
install_in() {
    local missing administer=$2
    mapfile -t missing < <(missing_in "$1" "${@:3}")
    ((${#missing[@]})) || return 0

    say "installing in ${1:-this system}: ${missing[*]}"
    # dpkg first finishes whatever an interrupted run left half installed. One unreachable third-party
    # source fails the update, but need not stop the installation.
    "$administer" env DEBIAN_FRONTEND=noninteractive sh -c \
        'dpkg --configure -a; apt-get update -qq; apt-get install -y -qq --no-install-recommends "$@" >/dev/null' \
        sh "${missing[@]}" >&2 ||
        fail "the packages could not be installed; the cause is above." "Check the network, the free disk and your rights."
}

install_missing() { install_in '' as_administrator "$@"; }

# It asks about every group, so that no command builds with another toolchain than the one before.
apt_has_toolchain() {
    local wanted
    command -v apt-get >/dev/null || return 1
    wanted="qt6-base-dev (>= 6.8), $(packages_of | paste -sd,)"
    apt-get satisfy --simulate "$wanted" &>/dev/null && return
    # A fresh system has no lists of packages yet.
    [[ -z $(apt-cache --names-only search '^cmake$') ]] || return 1
    as_administrator apt-get update -qq >&2
    apt-get satisfy --simulate "$wanted" &>/dev/null
}

# The root appears under its final name only when it is whole, so an interrupted run leaves nothing to trust.
make_root() {
    local partial=$cache/partial
    local unused=('/usr/share/locale/*' '/usr/share/man/*/*.gz' '/usr/share/vulkan/registry/*' '/usr/include/vulkan/*.hpp'
        '/usr/lib/*/libQt6Qml*.a' '/usr/bin/*lto-dump*' '/usr/libexec/gcc/*/lto1')
    if ! command -v mmdebstrap >/dev/null; then
        command -v apt-get >/dev/null || fail "this system needs a Debian 13 root. Install mmdebstrap and bubblewrap."
        install_missing mmdebstrap uidmap debian-archive-keyring
    fi
    say "making a Debian 13 root in $debian_root"
    rm -rf "$partial"
    mkdir -p "$partial"
    # Going through tar leaves files that belong to the user, who can then delete the cache without sudo.
    mmdebstrap --variant=apt --include=fakeroot --aptopt='APT::Sandbox::User "root"' --aptopt='Acquire::Languages "none"' \
        --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
        "${unused[@]/#/--dpkgopt=path-exclude=}" \
        trixie - ${ASMHEAT_MIRROR:+"$ASMHEAT_MIRROR"} 2>"$cache/setup.log" |
        tar -x -C "$partial" --no-same-owner --exclude='./dev/*' || {
        tail -n 8 "$cache/setup.log" >&2
        fail "the Debian 13 root could not be made; all the output is in $cache/setup.log." \
            "It needs the network (ASMHEAT_MIRROR names another Debian mirror), an up-to-date" \
            "debian-archive-keyring and, unless you are root, a line for you in /etc/subuid."
    }
    mv "$partial" "$debian_root"
    # Earlier versions kept a root for each list of packages.
    find "$cache" -maxdepth 1 -name 'root-*' -mtime +7 -exec rm -rf {} +
}

provide_root() {
    toolchain_root=$debian_root
    [[ -n $(missing_in "$debian_root" "$@") ]] || return 0
    if ! command -v bwrap >/dev/null; then
        command -v apt-get >/dev/null || fail "this system needs a Debian 13 root. Install mmdebstrap and bubblewrap."
        install_missing bubblewrap
    fi
    bwrap --dev-bind / / true ||
        fail "bubblewrap cannot start; the cause is above. It needs user namespaces: allow them" \
            "(sysctl kernel.unprivileged_userns_clone=1; on Ubuntu, kernel.apparmor_restrict_unprivileged_userns=0;" \
            "in a container, --privileged), or use Debian 13."
    mkdir -p "$cache" || fail "cannot write to $cache." "Set XDG_CACHE_HOME to a folder of your own."
    (
        flock 9
        [[ -d $debian_root ]] || make_root
        install_in "$debian_root" as_administrator_of_root "$@"
        rm -rf "$debian_root"/var/cache/apt/{archives/*.deb,*.bin} "$debian_root"/var/lib/apt/lists/*_*
    ) 9>"$cache/lock"
}

# The system's own Maven fetches it, since that knows the user's mirrors and proxies.
provide_async_profiler() {
    "$checkout/tools/get-async-profiler.sh" --check >/dev/null && return
    if ! command -v mvn >/dev/null; then
        command -v apt-get >/dev/null || fail "Maven is needed to fetch async-profiler. Install it."
        install_missing maven
    fi
    say "fetching async-profiler"
    "$checkout/tools/get-async-profiler.sh" >/dev/null || fail "async-profiler could not be fetched; the cause is above."
}

# Takes the groups of packages that are needed besides [run].
provide_toolchain() {
    local packages
    mapfile -t packages < <(packages_of run "$@")
    if [[ ! -d $debian_root ]] && { [[ -z $(missing_in '' "${packages[@]}") ]] || apt_has_toolchain; }; then
        install_missing "${packages[@]}"
    else
        provide_root "${packages[@]}"
        # It lets a program that runs on the system find the root's fonts.
        cp --update "$checkout/packaging/fonts.conf" "$debian_root/usr/share/fonts/"
    fi
    provide_async_profiler
}

# What bubblewrap needs to put the root in place, an argument per line. None where the system is the toolchain.
toolchain_binds() {
    local path
    [[ -n $toolchain_root ]] || return 0
    for path in /usr /etc/alternatives /etc/ld.so.cache /var/lib/dpkg; do
        [[ ! -e $path ]] || printf '%s\n' --ro-bind "$toolchain_root$path" "$path"
    done
    # A benchmark runs the system's jfr.
    [[ ! -d /usr/lib/jvm ]] || { mkdir -p "$toolchain_root/usr/lib/jvm" && printf '%s\n' --ro-bind /usr/lib/jvm /usr/lib/jvm; }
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

# Replaces the shell by a program that was built in the toolchain. It takes only its libraries from the root, so that it
# finds the system's own java, mvn and perf, and gets Ctrl+C itself.
exec_on_system() {
    [[ -n $toolchain_root ]] || exec "$@"
    local libraries setting name loader
    libraries=$(echo "$toolchain_root"/usr/lib/*-linux-gnu)
    # Qt looks for plug-ins beside what it takes for the program, which is the loader.
    loader=$(dirname "$1")/loader
    cmp -s "$libraries"/ld-linux*.so.? "$loader" || install "$libraries"/ld-linux*.so.? "$loader"
    for setting in "QT_PLUGIN_PATH=$libraries/qt6/plugins" "GVBINDIR=$libraries/graphviz" "FONTCONFIG_FILE=$toolchain_root/usr/share/fonts/fonts.conf"; do
        name=${setting%%=*}
        # What asmheat starts gets it back as the user had it.
        export "ASMHEAT_USER_$name=${!name+=${!name}}" "${setting?}"
    done
    # KSyntaxHighlighting needs libproxy, which looks for its other half by an absolute path.
    exec "$loader" --library-path "$libraries:$libraries/libproxy" --argv0 "$1" "$@"
}
