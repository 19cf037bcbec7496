#!/usr/bin/env bash
# usage: tools/benchmarks/backlog.sh
# Times 100,000 and 400,000 waiting messages or requests. Fails if four times as many take over
# eight times as long, but for the one pattern that must read the program's array at each call.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands time
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C
build/bin/smpicc -O2 teshsuite/workloads/backlog.c -o "$scratch/backlog"

# Prints seconds and megabytes.
measure() {
    local start=$EPOCHREALTIME
    [[ $(/usr/bin/time -f %M -o "$scratch/peak" build/bin/smpirun -quiet -np 2 \
        --cfg=smpi/simulate-computation:no "$scratch/backlog" "$@") == ok ]] || exit 1
    awk "BEGIN { print $EPOCHREALTIME - $start, $(<"$scratch/peak") / 1024 }"
}

printf '%-24s %10s %10s %6s %8s\n' "" 100,000 400,000 ratio peak
for row in receive "receive 60000" probe wildcards waitany waitsome testany testsome testall \
    cancel-sends cancel-receives waitany-and-other; do
    read -r pattern bytes <<<"$row"
    small=$(measure "$pattern" 100000 "${bytes:-8}")
    large=$(measure "$pattern" 400000 "${bytes:-8}")
    echo "${row/ /,} $small $large"
done | awk '
    {
        is_slow = $4 > 8 * $2 && $1 != "waitany-and-other"
        printf "%-24s %8.3f s %8.3f s %6.1f %5d MB%s\n", $1, $2, $4, $4 / $2, $5, is_slow ? "  MISSED" : ""
        missed += is_slow
    }
    END { exit missed }'
