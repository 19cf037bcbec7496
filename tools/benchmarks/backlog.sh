#!/usr/bin/env bash
# 100,000 and 400,000 waiting messages or requests.
# Fails if four times as many take over eight times as long, but for the one pattern that must read
# the program's array at each call.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

compile ours teshsuite/workloads/backlog.c

# wait_for PATTERN COUNT BYTES
wait_for() {
    measure 1 "$ours/smpirun" -quiet -np 2 "$NO_COMPUTATION" ours/backlog "$@"
    [[ $(<out) == ok ]] || { cat out >&2; exit 1; }
}

printf '%-24s %10s %10s %6s %8s\n' "" 100,000 400,000 ratio peak
for row in receive receive,60000 probe wildcards waitany waitsome testany testsome testall \
    cancel-sends cancel-receives waitany-and-other; do
    is_wanted "$row" || continue
    IFS=, read -r pattern bytes <<<"$row"
    wait_for "$pattern" 100000 "${bytes:-8}"
    fewer_seconds=$seconds
    wait_for "$pattern" 400000 "${bytes:-8}"
    ratio=$(calculate "$seconds / $fewer_seconds")
    printf '%-24s %8.3f s %8.3f s %6.1f %5d MB\n' "$row" "$fewer_seconds" "$seconds" "$ratio" $((peak_kib / 1024))
    [[ $pattern == waitany-and-other ]] || require "$ratio <= 8" "over eight times as long"
done
