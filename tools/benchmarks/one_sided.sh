#!/usr/bin/env bash
# The processor time of one-sided calls, at two sizes and beside SimGrid.
# Fails if we are under twice as fast, or if a round costs over 5 times more in a job that is 10 times
# larger, which allows for caches and for deeper barriers.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

compile_for_both teshsuite/workloads/one_sided.c
cluster switch 20480 "$SWITCH"
cluster small 64 "$SWITCH"

# time_of SIDE PLATFORM RANKS ARGUMENTS...
time_of() {
    measure 1 "${!1}/smpirun" -np "$3" -platform "$2.xml" "$NO_COMPUTATION" "$1/one_sided" "${@:4}"
    echo "$cpu_seconds"
}

# show LABEL FIRST SECOND: sets `ratio`, of the second to the first.
show() {
    ratio=$(calculate "$3 / $2")
    printf '%-44s %8.3f %8.3f %7.1f\n' "$@" "$ratio"
}

# compare RANKS PATTERN ROUNDS BYTES
compare() {
    local label="$1 ranks: ${*:2}" first second
    is_wanted "$label" || return 0
    first=$(time_of ours small "$@")
    second=$(time_of peer small "$@")
    show "$label" "$first" "$second"
    require "$ratio >= 2" "under twice as fast as SimGrid"
}

# grow PATTERN RANKS ROUNDS MORE_RANKS MORE_ROUNDS
grow() {
    local label="$1: $2 x $3, then $4 x $5" first second
    is_wanted "$label" || return 0
    first=$(time_of ours switch "$2" "$1" "$3" 64)
    second=$(time_of ours switch "$4" "$1" "$5" 64)
    show "$label" "$first" "$second"
    # Only the smaller size fits in the cache. Quadratic work would make the ratio 100.
    require "$ratio <= 50" "a round costs over five times more"
}

if has_peer; then
    printf '%-44s %8s %8s %7s\n' "pattern, rounds, bytes" ours SimGrid ratio
    # With more ranks, SimGrid spends most of its time making the window.
    compare 64 fence 300 64
    for pattern in group lock put get add; do
        compare 64 "$pattern" 1000 64
    done
    compare 64 put 500 65536
    compare 64 add-crowd 1000 8
    compare 64 lock-crowd 1000 64
    compare 2 burst 10000 64
fi
printf '%-44s %8s %8s %7s\n' "pattern: ranks x rounds" seconds seconds ratio
grow fence 2048 3 20480 3
for pattern in group lock put get add add-crowd lock-crowd; do
    grow "$pattern" 2048 20 20480 20
done
grow burst 2 100000 2 1000000
grow burst-crowd 2048 20 20480 20
