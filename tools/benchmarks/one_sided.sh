#!/usr/bin/env bash
# usage: tools/benchmarks/one_sided.sh
# The processor time of one-sided calls, at two sizes, and beside SimGrid's if its smpirun is in
# $SIMGRID_BIN (/usr/bin by default). Fails if we are under twice as fast, or if a round costs over 4
# times more in a job that is 10 times larger, which allows for caches and for deeper barriers.
# creation.sh measures the making of a window.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands
ours=$PWD/build/bin
peer=${SIMGRID_BIN:-/usr/bin}
tests=$PWD/teshsuite
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C TIMEFORMAT='%3U %3S'

cat >switch.xml <<'END'
<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1"><zone id="world" routing="Full">
<cluster id="switch" prefix="n" suffix="" radical="0-40959" speed="1Gf" bw="12.5GBps" lat="1us"/>
</zone></platform>
END
sed 's/0-40959/0-63/' switch.xml >small.xml

# seconds_of BIN PLATFORM RANKS ARGUMENTS...
seconds_of() {
    local program=./${1//\//_}
    [[ -e $program ]] || "$1/smpicc" -O2 -I"$tests/programs" "$tests/workloads/one_sided.c" -o "$program" >&2
    { time "$1/smpirun" -np "$3" -platform "$2" --cfg=smpi/simulate-computation:no "$program" "${@:4}" \
        >out 2>&1; } 2>used || { cat out >&2; exit 1; }
    awk '{ print $1 + $2 }' used
}

# judge LABEL FIRST SECOND CONDITION: the condition is on the ratio of the second to the first.
judge() {
    awk -v label="$1" -v first="$2" -v second="$3" "BEGIN {
        ratio = second / first
        printf \"%-44s %8.3f %8.3f %7.1f%s\\n\", label, first, second, ratio, ($4) ? \"\" : \"  MISSED\"
        exit !($4)
    }" || missed=1
}

# compare RANKS PATTERN ROUNDS BYTES
compare() {
    local first second
    first=$(seconds_of "$ours" small.xml "$@")
    second=$(seconds_of "$peer" small.xml "$@")
    judge "$1 ranks: ${*:2}" "$first" "$second" "ratio >= 2"
}

# grow PATTERN RANKS ROUNDS MORE_RANKS MORE_ROUNDS
grow() {
    local first second
    first=$(seconds_of "$ours" switch.xml "$2" "$1" "$3" 64)
    second=$(seconds_of "$ours" switch.xml "$4" "$1" "$5" 64)
    judge "$1: $2 x $3, then $4 x $5" "$first" "$second" "ratio <= 40"
}

missed=0
if [[ -x $peer/smpirun ]]; then
    printf '%-44s %8s %8s %7s\n' "pattern, rounds, bytes" ours SimGrid ratio
    # With more ranks, SimGrid spends most of its time making the window.
    compare 64 fence 1000 64
    for pattern in group lock put get add; do
        compare 64 "$pattern" 2000 64
    done
    compare 64 put 500 65536
    compare 64 add-crowd 1000 8
    compare 64 lock-crowd 1000 64
    compare 2 burst 10000 64
fi
printf '%-44s %8s %8s %7s\n' "pattern: ranks x rounds" seconds seconds ratio
grow fence 4096 3 40960 3
for pattern in group lock put get add add-crowd lock-crowd; do
    grow "$pattern" 4096 20 40960 20
done
grow burst 2 100000 2 1000000
grow burst-crowd 4096 20 40960 20
exit "$missed"
