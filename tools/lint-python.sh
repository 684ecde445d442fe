#!/usr/bin/env bash
# Runs ruff and mypy. Debian has no ruff, so both come from PyPI, into the user's cache.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/toolchain.sh
source "$checkout/tools/toolchain.sh"
cd "$checkout"

readonly linters=$cache/python-linters
if [[ ! -x $linters/bin/mypy ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || install_missing python3-venv
    python3 -m venv "$linters"
    "$linters/bin/pip" install --quiet --disable-pip-version-check ruff==0.14.0 mypy==1.18.2
fi
"$linters/bin/ruff" check --no-cache --line-length 150 --select E,F,B,I,UP,ANN --ignore ANN401 tools
"$linters/bin/mypy" --strict --cache-dir /dev/null --scripts-are-modules tools/*.py
