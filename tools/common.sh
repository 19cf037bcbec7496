# shellcheck shell=bash
# Sourced by the project's scripts, which then run from its root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs those of the named Debian packages that are missing.
require_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: make sure that you have the like of $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# unpack_package PACKAGE FOLDER: puts a Debian package's files there, unless they are there already.
unpack_package() (
    mkdir -p "$2"
    cd "$2"
    [[ -e $1.done ]] && return
    apt-get download -qq "$1" 2>/dev/null || { apt-get update -qq && apt-get download -qq "$1"; }
    dpkg -x "$1"_*.deb .
    rm "$1"_*.deb
    touch "$1.done"
)

# build TARGET [packages]: also needs those packages. Warnings are errors in CI.
build() {
    require_packages gcc g++ libc6-dev make cmake lua5.4 libboost-context-dev libexpat1-dev \
        liblua5.4-dev libcsv-dev libunwind-dev libdw-dev libopen-trace-format2-dev "${@:2}"
    cmake -B build --log-level=WARNING ${CI:+-DMAQUETTE_WERROR=ON} >/dev/null
    cmake --build build --parallel "$(nproc)" --target "$1" >/dev/null
}
