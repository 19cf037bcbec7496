# shellcheck shell=bash
# Sourced by each test of runs/, whose one argument is the build folder. A test works in a scratch
# folder, and stops at its first failure.
set -euo pipefail

build=$(realpath "$1")
tests=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$tests"/platforms/* .
export PATH="$build/bin:$PATH" XDG_CACHE_HOME="$build/teshsuite/cache" LC_ALL=C
unset SMPI_DEFAULTS OMP_NUM_THREADS
ulimit -c 0
last_run=nothing
status=0
touch out err

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $1"
    echo "after: $last_run"
    head -n 30 out err
    exit 1
}

# compile FILE [flags]: builds teshsuite/FILE here, under its name without the extension.
compile() {
    local source=$1 compiler=smpicc name
    shift
    name=$(basename "${source%.*}")
    [[ $source == *.cpp ]] && compiler=smpicxx
    "$compiler" -O2 -g -Wall -Wextra -Werror -I"$tests/programs" -o "$name" "$tests/$source" "$@"
}

# ranks_of NAME: how many ranks a file of programs/cases/ asks for.
ranks_of() {
    sed -n 's|^// ranks: ||p' "$tests/programs/cases/$1"
}

# attempt COMMAND...: keeps the output in "out" and "err", and the status for expect_status.
attempt() {
    last_run=$*
    status=0
    "$@" >out 2>err || status=$?
}

expect_status() {
    [[ $status == "$1" ]] || fail "the status is $status, not $1"
}

# run ARGUMENTS...: smpirun must succeed.
run() {
    attempt smpirun "$@"
    expect_status 0
}

# run_exactly ARGUMENTS...: likewise, with computation off.
run_exactly() {
    run --cfg=smpi/simulate-computation:no "$@"
}

# expect_in FILE TEXT
expect_in() {
    grep -qF -- "$2" "$1" || fail "\"$2\" is not in $1"
}

# expect_error STATUS TEXT...: the last attempt ended so, and said each text on standard error.
expect_error() {
    local text
    expect_status "$1"
    for text in "${@:2}"; do
        expect_in err "$text"
    done
}

# expect_refusal TEXT COMMAND...: the command says that of its input, and prints nothing else.
expect_refusal() {
    attempt "${@:2}"
    expect_error 2 "$1"
    expect_whole out ""
}

# expect_whole FILE TEXT: the file holds that, and a final newline at most.
expect_whole() {
    [[ $(<"$1") == "$2" ]] || fail "$1 is not \"$2\""
}

expect_ok() {
    expect_whole out ok
}

# expect_between LABEL LOW HIGH: the program printed "LABEL number". The bounds are awk expressions.
expect_between() {
    awk -v label="$1" "\$1 == label && \$2 >= ($2) && \$2 <= ($3) { found = 1 } END { exit !found }" out ||
        fail "$1 is not between $2 and $3"
}

# expect_us MICROSECONDS: the program printed "time seconds", equal to a ten-thousandth of one.
expect_us() {
    expect_between time "(($1) - 1e-4) * 1e-6" "(($1) + 1e-4) * 1e-6"
}

# line_of FILE LABEL: "FILE:N", for the line of programs/FILE that ends with the comment LABEL.
line_of() {
    echo "$1:$(grep -nE "(//|!) $2\$" "$tests/programs/$1" | cut -d: -f1)"
}

# expect_line FILE PATTERN: a whole line matches the shell pattern.
expect_line() {
    local line
    while IFS= read -r line; do
        # shellcheck disable=SC2053 # it is meant as a pattern
        [[ $line == $2 ]] && return
    done <"$1"
    fail "no line of $1 is \"$2\""
}
