#!/usr/bin/env bash
# A ring and an allreduce on 10,000, 100,000 and 1,048,576 ranks.
# Fails if a run with stacks of 64 KiB takes over two minutes or 12 GB, or if a ring of 100,000 ranks
# with the default stacks takes over 2 GB.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

cluster million 1048576 "$SWITCH"
compile ours teshsuite/workloads/traffic.c

# row LIMIT_GB RANKS PATTERN [STACK_KIB]
row() {
    local label="$2 traffic $3 1 8${4:+, stacks of $4 KiB}"
    is_wanted "$label" || return 0
    measure 1 "$ours/smpirun" -np "$2" -platform million.xml ${4:+"--cfg=contexts/stack-size:$4"} ours/traffic "$3" 1 8
    printf '%-48s %8.2f %8d %10.1f %12d\n' "$label" "$seconds" $((peak_kib / 1024)) \
        "$(calculate "$seconds * 1e6 / $2")" $((peak_kib * 1024 / $2))
    require "$seconds <= 120" "over two minutes"
    require "$peak_kib * 1024 <= $1 * 1e9" "over $1 GB"
}

printf '%-48s %8s %8s %10s %12s\n' "ranks, program" seconds MB "us a rank" "bytes a rank"
row 2 100000 ring
for pattern in ring allreduce; do
    for ranks in 10000 100000 1048576; do
        row 12 "$ranks" "$pattern" 64
    done
done
