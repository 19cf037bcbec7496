#!/usr/bin/env bash
# The constructors of communicators, groups and windows, on up to 100,000 ranks and beside SimGrid.
# Fails if one takes 10 seconds or 1,000 bytes for each rank, if a rank's share of the time has
# grown fivefold since 10,000 ranks, or if it is under twice as fast as SimGrid's.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

compile_for_both teshsuite/workloads/creation.c
cluster small 512 "$SWITCH"
LACKING_IN_SIMGRID='idup|adjacent|dist_graph|intercomm|merge'

# construct SIDE RANKS [flags]: sets `cost` in seconds, and `bytes` for each rank.
construct() {
    measure 1 "${!1}/smpirun" -np "$2" "${@:3}" "$NO_COMPUTATION" "$1/creation" "$constructor"
    read -r cost bytes <out
}

# Sets `advantage`.
compare() {
    local ranks=512 our_cost
    [[ $constructor == win ]] && ranks=64 # SimGrid's windows are too slow for more
    construct ours "$ranks" -platform small.xml
    our_cost=$cost
    construct peer "$ranks" -platform small.xml
    printf -v advantage %.1f "$(calculate "$cost / $our_cost")"
}

printf '%-14s %7s %8s %15s %7s %18s\n' constructor ranks seconds 'bytes per rank' growth 'SimGrid over ours'
for constructor in dup idup split split_type create create_group groups cart cart_sub adjacent \
    dist_graph intercomm merge win; do
    is_wanted "$constructor" || continue
    advantage=-
    if has_peer && [[ ! $constructor =~ ^($LACKING_IN_SIMGRID)$ ]]; then compare; fi
    [[ $constructor =~ ^(split|cart|win)$ ]] && ranks=100000 || ranks=30000
    construct ours 10000
    fewer_cost=$cost
    construct ours "$ranks"
    growth=$(calculate "($cost / $ranks) / ($fewer_cost / 10000)")
    printf '%-14s %7d %8.2f %15d %7.2f %18s\n' "$constructor" "$ranks" "$cost" "$bytes" "$growth" "$advantage"

    # A nonblocking collective borrows a stack, of which it touches one page.
    [[ $constructor == idup ]] && most_bytes=$((1000 + 4096)) || most_bytes=1000
    require "$cost < 10 && $bytes < $most_bytes" "10 s, or $most_bytes bytes for each rank"
    # Cache misses and three more rounds make it nearly 3. Work of size P in each rank would make it 10.
    require "$growth < 5" "a rank costs five times as much as among 10,000"
    [[ $advantage == - ]] || require "$advantage >= 2" "under twice as fast as SimGrid"
done
