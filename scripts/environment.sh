# Sourced by the scripts, with $root set. `prepare_environment NAME` brings .venv up to date
# with requirements/NAME.txt and sets $python.

find_python() {
    # The system's own comes first: one compiled at home, as by pyenv, is often much slower.
    for candidate in ${PYTHON:-} /usr/bin/python3 python3 python3.14 python3.13 python3.12 \
        python3.11 python; do
        if "$candidate" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Chinchón needs Python 3.11 or later, with venv. Install it, or set PYTHON to its path." >&2
    return 1
}

prepare_environment() {
    python="$root/.venv/bin/python"
    lock="$root/requirements/$1.txt"
    installed="$root/.venv/installed-$1.txt"
    if [ -x "$python" ] && cmp -s "$lock" "$installed"; then
        return
    fi
    system_python=$(find_python)
    "$system_python" "$root/scripts/install.py" "$lock" "$installed"
}

# Installs Debian packages where that is possible. Otherwise it says how, and fails.
install_packages() {
    if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
        echo "Installing $*"
        apt-get update -qq &&
            DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null && return
    fi
    echo "Could not install $*. On Debian or Ubuntu: sudo apt-get install $*" >&2
    return 1
}

install_services() {
    missing=$(cd "$root" && "$python" -c '
from chinchon_site.operations.local_services import missing_packages
print(*missing_packages())')
    # shellcheck disable=SC2086
    [ -z "$missing" ] || install_packages $missing
}
