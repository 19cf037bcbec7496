#!/usr/bin/env bash
# MPI-IO with small and strided accesses, each at two sizes.
# Fails if the processor time for a block grows over 4 times when the job grows 10 times, which
# allows for caches and for deeper collectives.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

compile ours teshsuite/workloads/files.c

# row PATTERN RANKS BLOCKS BYTES: sets `microseconds` for a block.
row() {
    measure 1 "$ours/smpirun" -quiet -np "$2" "$NO_COMPUTATION" ours/files "$1" "$3" "$4"
    microseconds=$(calculate "$cpu_seconds * 1e6 / (2 * $2 * $3)")
    printf '%-11s %7d %8d %7d %8.2f %10.3f %7d\n' "$@" "$cpu_seconds" "$microseconds" $((peak_kib / 1024))
}

# grow PATTERN BYTES RANKS BLOCKS MORE_RANKS MORE_BLOCKS
grow() {
    is_wanted "$*" || return 0
    row "$1" "$3" "$4" "$2"
    local before=$microseconds
    row "$1" "$5" "$6" "$2"
    require "$microseconds <= 4 * $before" "a block costs over four times more"
}

printf '%-11s %7s %8s %7s %8s %10s %7s\n' pattern ranks blocks bytes seconds us/block MB
grow small 8 4096 20 40960 20
grow small 8 16 5000 16 50000
grow strided 8 2048 50 20480 50
grow strided 8 16 200000 16 2000000
grow collective 8 2048 20 20480 20
grow collective 8 16 100000 16 1000000
grow collective 65536 16 20 16 200
grow ordered 8 2048 2 20480 2
grow private 8 2048 10 20480 10
