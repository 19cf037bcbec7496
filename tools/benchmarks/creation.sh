#!/usr/bin/env bash
# usage: tools/benchmarks/creation.sh [CONSTRUCTOR...]
# What each constructor costs on 100,000 ranks, how that has grown since 10,000, and how it compares
# on 1,024 with SimGrid, if its smpirun is in $SIMGRID_BIN (/usr/bin by default). Fails if one takes
# 10 seconds or 1,000 bytes for each rank, grows 20-fold, or is under twice as fast as SimGrid's.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands
ours=$PWD/build/bin
peer=${SIMGRID_BIN:-/usr/bin}
workload=$PWD/teshsuite/workloads/creation.c
platform=$PWD/teshsuite/platforms/million.xml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C

# measure FOLDER PROGRAM RANKS [flags]: prints seconds and bytes for each rank.
measure() {
    "$1/smpirun" -np "$3" "${@:4}" --cfg=smpi/simulate-computation:no "./$2" "$constructor" 2>err ||
        { cat err >&2; return 1; }
}

"$ours/smpicc" -O2 "$workload" -o ours
if [[ -x $peer/smpirun ]]; then
    "$peer/smpicc" -O2 -w "$workload" -o peer
    sed '1a <!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
        s/radical="[0-9-]*"/radical="0-1023"/' "$platform" >small.xml
fi
lacking_in_simgrid='idup|adjacent|dist_graph|intercomm|merge'
(($# > 0)) || set -- dup idup split split_type create create_group groups cart cart_sub adjacent \
    dist_graph intercomm merge win

missed=0
printf '%-14s %8s %15s %7s %18s\n' constructor seconds 'bytes per rank' growth 'SimGrid over ours'
for constructor; do
    large=$(measure "$ours" ours 100000)
    small=$(measure "$ours" ours 10000)
    both=
    if [[ -e peer && ! $constructor =~ ^($lacking_in_simgrid)$ ]]; then
        [[ $constructor == win ]] && ranks=64 || ranks=1024 # SimGrid's windows are too slow for more
        both=$(measure "$ours" ours "$ranks" -platform small.xml)
        both+=" $(measure "$peer" peer "$ranks" -platform small.xml)"
    fi
    # A nonblocking collective borrows a stack, of which it touches one page.
    [[ $constructor == idup ]] && most_bytes=$((1000 + 4096)) || most_bytes=1000
    echo "$constructor $large $small $both" | awk -v most_bytes="$most_bytes" '{
        ratio = NF > 5 ? $8 / $6 : 0
        is_missed = $2 >= 10 || $3 >= most_bytes || $2 / $4 >= 20 || (NF > 5 && ratio < 2)
        printf "%-14s %8.2f %15d %7.1f %18s%s\n", $1, $2, $3, $2 / $4,
            (NF > 5 ? sprintf("%.1f", ratio) : "-"), (is_missed ? "  MISSED" : "")
        exit is_missed
    }' || missed=1
done
exit "$missed"
