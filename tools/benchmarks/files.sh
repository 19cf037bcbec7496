#!/usr/bin/env bash
# usage: tools/benchmarks/files.sh
# MPI-IO with small and strided accesses, each at two sizes. Fails if the processor time for a block
# grows over 4 times when the job grows 10 times, which allows for caches and for deeper collectives.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands time
bin=$PWD/build/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C
"$bin/smpicc" -O2 teshsuite/workloads/files.c -o "$scratch/files"
cd "$scratch"

# measure PATTERN RANKS BLOCKS BYTES: prints a row, and sets `microseconds` for a block.
measure() {
    /usr/bin/time -f '%U %S %M' -o usage "$bin/smpirun" -quiet -np "$2" \
        --cfg=smpi/simulate-computation:no ./files "$1" "$3" "$4" >/dev/null
    read -r user system peak_kb <usage
    microseconds=$(awk "BEGIN { print ($user + $system) * 1e6 / (2 * $2 * $3) }")
    printf '%-11s %7d %8d %7d %8.2f %10.3f %7d\n' "$@" "$(awk "BEGIN { print $user + $system }")" \
        "$microseconds" $((peak_kb / 1024))
}

# grow PATTERN BYTES RANKS BLOCKS MORE_RANKS MORE_BLOCKS
grow() {
    measure "$1" "$3" "$4" "$2"
    local before=$microseconds
    measure "$1" "$5" "$6" "$2"
    awk "BEGIN { exit !($microseconds <= 4 * $before) }" || { echo MISSED; missed=1; }
}

missed=0
printf '%-11s %7s %8s %7s %8s %10s %7s\n' pattern ranks blocks bytes seconds us/block MB
grow small 8 4096 40 40960 40
grow small 8 16 10000 16 100000
grow strided 8 2048 100 20480 100
grow strided 8 16 200000 16 2000000
grow collective 8 4096 20 40960 20
grow collective 8 16 200000 16 2000000
grow collective 65536 16 20 16 200
grow ordered 8 4096 2 40960 2
grow private 8 4096 10 40960 10
exit "$missed"
