#!/usr/bin/env bash
# usage: tools/benchmarks/sweep.sh
# smpisweep beside a shell loop over the same runs: on tiny points, where its own cost shows, and on
# points of some length, where the cores do. Fails if it is over 25 % slower than the loop.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C PATH=$PWD/build/bin:$PATH
smpicc -O2 examples/transpose.c -o "$scratch/transpose"
cp platforms/ethernet.xml "$scratch"
cd "$scratch"

seconds_of() {
    local start=$EPOCHREALTIME
    "$@" 2>err || { cat err >&2; exit 1; }
    awk "BEGIN { print $EPOCHREALTIME - $start }"
}

# shellcheck disable=SC2317 # seconds_of calls it
loop() {
    for ((factor = 1; factor <= $1; factor++)); do
        smpirun -set "ethernet.bw=${factor}x" "${@:2}"
    done
}

printf '%-24s %10s %10s %10s %10s\n' "$(nproc) cores" loop "-j 1" sweep resume
for row in "500 2" "5000 2" "16 256"; do
    read -r points ranks <<<"$row"
    run=(-np "$ranks" -platform ethernet.xml --cfg=smpi/simulate-computation:no ./transpose 4096)
    sweep=(-vary "ethernet.bw=$(seq -s, -f %.0fx "$points")" -o "$points.csv" -- "${run[@]}")
    times=("$(seconds_of loop "$points" "${run[@]}")")
    times+=("$(seconds_of smpisweep -j 1 "${sweep[@]}")")
    times+=("$(seconds_of smpisweep -restart "${sweep[@]}")")
    times+=("$(seconds_of smpisweep "${sweep[@]}")")
    printf '%-24s %8.2f s %8.2f s %8.2f s %8.2f s\n' "$points points, $ranks ranks" "${times[@]}"
    awk "BEGIN { exit ${times[2]} > 1.25 * ${times[0]} }" || { echo "MISSED: slower than the loop"; missed=1; }
done
exit "${missed:-0}"
