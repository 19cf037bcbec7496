# shellcheck shell=bash
# shellcheck disable=SC2034 # the benchmarks read these variables
# Sourced by each benchmark, whose second line describes it and whose one argument picks rows.
# A benchmark works in a scratch folder. It stops at a run that fails, and goes on past a missed
# target, to fail at the end.
# shellcheck source=tools/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

build commands time
root=$PWD
row_pattern=${1:-}
scratch=$(mktemp -d)
cd "$scratch"
export LC_ALL=C
TIMEFORMAT='%3U %3S'
NO_COMPUTATION=--cfg=smpi/simulate-computation:no

# A side is "ours", or "peer" for SimGrid. Its programs go in a folder of that name.
ours=$root/build/bin
peer=${SIMGRID_BIN:-/usr/bin}

finish() {
    local status=$?
    [[ -e $scratch/missed ]] && status=1
    rm -rf "$scratch"
    exit "$status"
}
trap finish EXIT

has_peer() {
    [[ -x $peer/smpirun ]]
}

# is_wanted LABEL
is_wanted() {
    [[ $1 =~ $row_pattern ]]
}

# compile SIDE FILE [flags]: builds the project's FILE as SIDE/NAME.
compile() {
    mkdir -p "$1"
    "${!1}/smpicc" -O2 -I"$root/teshsuite/programs" "$root/$2" -o "$1/$(basename "$2" .c)" "${@:3}" >&2
}

# compile_for_both FILE [flags]
compile_for_both() {
    compile ours "$@"
    if has_peer; then compile peer "$@" -w; fi
}

# cluster NAME HOSTS ATTRIBUTES: writes NAME.xml, which both sides read. The hosts are n0, n1...
cluster() {
    cat >"$1.xml" <<END
<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1"><zone id="world" routing="Full">
<cluster id="$1" prefix="n" suffix="" radical="0-$(($2 - 1))" speed="1Gf" $3/>
</zone></platform>
END
}
SWITCH='bw="12.5GBps" lat="1us"'
FAT_TREE_OF_1024="$SWITCH"' topology="FAT_TREE" topo_parameters="3;16,8,8;1,8,4;1,1,1"'

# calculate EXPRESSION: in awk's arithmetic.
calculate() {
    awk "BEGIN { print ($1) }"
}

# least FILE COLUMN: noise only ever adds, so the least of several times is the one that counts.
least() {
    awk -v column="$2" 'NR == 1 || $column < best { best = $column } END { print best }' "$1"
}

# measure TRIES COMMAND...: sets the least `seconds` of wall time and `cpu_seconds`, and `peak_kib`.
# Keeps the output in "out".
measure() {
    local try start end user system
    for ((try = 0; try < $1; try++)); do
        start=$EPOCHREALTIME
        { time /usr/bin/time -f %M -o peak "${@:2}" </dev/null >out 2>err; } 2>used || { cat out err >&2; exit 1; }
        end=$EPOCHREALTIME
        read -r user system <used
        awk "BEGIN { print $end - $start, $user + $system }"
    done >tries
    seconds=$(least tries 1)
    cpu_seconds=$(least tries 2)
    peak_kib=$(<peak)
}

# printed LABEL: the value on the last run's line "LABEL value".
printed() {
    awk -v label="$1" '$1 == label { print $2; found = 1 } END { exit !found }' out
}

# require CONDITION COMPLAINT: the condition is an awk expression.
require() {
    [[ $(calculate "$1") == 1 ]] && return
    echo "MISSED: $2"
    touch "$scratch/missed"
}

# geometric_mean FILE: of its numbers, one to a line.
geometric_mean() {
    awk '{ sum += log($1) } END { printf "%.3f", exp(sum / NR) }' "$1"
}
