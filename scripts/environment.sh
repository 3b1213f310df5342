# shellcheck shell=sh
# Sourced by the scripts beside it. `set_up [EXTRA]` leaves "$python" ready, with Poolaris installed.

root=$(cd "$(dirname "$0")/.." && pwd -P)
venv=$root/.venv
python=$venv/bin/python

fail() {
    echo "$*" >&2
    exit 1
}

is_recent() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

make_venv() {
    without_venv=
    for candidate in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11 python3.14 python; do
        is_recent "$candidate" || continue
        if "$candidate" -c 'import ensurepip, venv' 2>/dev/null; then
            "$candidate" -m venv --clear "$venv" >&2 || fail "Cannot create $venv."
            return
        fi
        without_venv=$candidate
    done
    if [ -n "$without_venv" ]; then
        fail "$without_venv lacks its venv module: install it (on Debian or Ubuntu, python3-venv)."
    fi
    fail "Poolaris needs Python 3.11 or later: install it, or set PYTHON to where it is."
}

set_up() {
    is_recent "$python" || make_venv
    stamp=$venv/installed-${1:-bot}
    # An editable install names its checkout, so one that has moved is installed again.
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return

    echo "Setting up $venv, which can take a minute." >&2
    "$python" -c 'import pip' 2>/dev/null || "$python" -m ensurepip >&2
    # From the checkout, since pip reads brackets in a path as the name of an extra.
    (cd "$root" && "$python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable ".${1:+[$1]}" >&2) ||
        fail "Cannot install the dependencies: mend what pip reports above, and try again."
    echo "$wanted" >"$stamp"
}

run_pytest() {
    # Without bytecode, every worker and every bot that a test starts would compile it all again.
    unset PYTHONDONTWRITEBYTECODE
    # Two for each core, since many tests wait for a process or for the disk.
    workers=$("$python" -c 'import os; print(min(16, 2 * (os.cpu_count() or 1)))')
    # Nearly as low as the bot's jobs can go, which would otherwise starve beside the other tests.
    nice -n 18 "$python" -m pytest -n "$workers" --dist worksteal "$@"
}
