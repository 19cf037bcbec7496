#!/usr/bin/env bash
# usage: tools/benchmarks/checks.sh
# What the default checks cost: the same runs on the usual build and on one without them. Fails if
# they add 5 % to the processor time of any row, or to the instructions of a run a tenth as long.
# The last column is the time with -analyze, as a multiple.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands valgrind
cmake -B build/unchecked --log-level=WARNING -DCMAKE_C_FLAGS=-DHAS_CHECKS=0 -DMAQUETTE_TESTS=OFF >/dev/null
cmake --build build/unchecked --parallel "$(nproc)" --target smpicc smpirun >/dev/null
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C
TIMEFORMAT='%U %S'

for folder in build build/unchecked; do
    "$folder/bin/smpicc" -O2 teshsuite/workloads/traffic.c -o "$scratch/${folder##*/}"
done

# measure LABEL FOLDER RANKS "ARGUMENTS" [flags]
measure() {
    printf '%s ' "$1"
    # shellcheck disable=SC2086 # several words
    { time "$2/bin/smpirun" -quiet -np "$3" --cfg=smpi/simulate-computation:no "${@:5}" \
        "$scratch/${2##*/}" $4 >/dev/null; } 2>&1
}

# count_instructions FOLDER RANKS PATTERN TURNS BYTES
count_instructions() {
    "$1/bin/smpirun" -quiet -np "$2" --cfg=smpi/simulate-computation:no,smpi/host-speed:1Gf \
        -wrapper "valgrind --tool=callgrind --callgrind-out-file=/dev/null" \
        "$scratch/${1##*/}" "$3" $(($4 / 10)) "$5" 2>&1 </dev/null | sed -n 's/.*Collected : //p'
}

missed=0
printf '%-36s %9s %9s %7s %12s %9s\n' "ranks, traffic" without with time instructions -analyze
while read -r ranks arguments; do
    # The two take turns, and the least time of each counts: noise only ever adds.
    for ((try = 0; try < ${TRIES:-15}; try++)); do
        measure without build/unchecked "$ranks" "$arguments"
        measure with build "$ranks" "$arguments"
    done >"$scratch/times"
    measure analyze build "$ranks" "$arguments" -analyze >>"$scratch/times"
    # shellcheck disable=SC2086 # several words
    awk -v row="$ranks $arguments" -v fewer="$(count_instructions build/unchecked "$ranks" $arguments)" \
        -v more="$(count_instructions build "$ranks" $arguments)" '
        !($1 in least) || $2 + $3 < least[$1] { least[$1] = $2 + $3 }
        END {
            cost = 100 * (least["with"] / least["without"] - 1)
            added = 100 * (more / fewer - 1)
            is_met = cost < 5 && added < 5
            printf "%-36s %7.3f s %7.3f s %5.1f %% %10.1f %% %8.1fx%s\n", row, least["without"], least["with"],
                cost, added, least["analyze"] / least["with"], (is_met ? "" : "  MISSED")
            exit !is_met
        }' "$scratch/times" || missed=1
done <<'END'
2 pingpong 1000000 8
256 ring 4000 1024
512 halo 200 2048
512 farm 1000 256
1024 allreduce 150 8
1024 bcast 1000 4096
END
exit "$missed"
