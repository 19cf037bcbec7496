#!/usr/bin/env bash
# What the default checks cost, against a build without them.
# Fails if they add 5 % to the geometric mean of the processor times, which are noisy one by one, or to
# the instructions of any row, in a run a tenth as long.
# The last column is the time with -analyze, as a multiple.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

require_packages valgrind
cmake -S "$root" -B "$root/build/unchecked" --log-level=WARNING -DCMAKE_C_FLAGS=-DHAS_CHECKS=0 -DMAQUETTE_TESTS=OFF >/dev/null
cmake --build "$root/build/unchecked" --parallel "$(nproc)" --target smpicc smpirun >/dev/null
# shellcheck disable=SC2034 # a side, which is read by its name
unchecked=$root/build/unchecked/bin
compile ours teshsuite/workloads/traffic.c
compile unchecked teshsuite/workloads/traffic.c

# time_of SIDE [flags]: prints the processor time of the row.
time_of() {
    measure 1 "${!1}/smpirun" -quiet -np "$ranks" "$NO_COMPUTATION" "${@:2}" "$1/traffic" "$pattern" "$turns" "$bytes"
    echo "$cpu_seconds"
}

# instructions_of SIDE
instructions_of() {
    measure 1 "${!1}/smpirun" -quiet -np "$ranks" "$NO_COMPUTATION,smpi/host-speed:1Gf" \
        -wrapper "valgrind --tool=callgrind --callgrind-out-file=/dev/null" \
        "$1/traffic" "$pattern" $((turns / 10)) "$bytes"
    sed -n 's/.*Collected : //p' err
}

printf '%-36s %9s %9s %7s %12s %9s\n' "ranks, traffic" without with time instructions -analyze
while read -r row; do
    is_wanted "$row" || continue
    read -r ranks pattern turns bytes <<<"$row"
    for ((turn = 0; turn < ${TRIES:-7}; turn++)); do
        time_of unchecked
        time_of ours
    done | paste - - >timings
    without=$(least timings 1) with=$(least timings 2) analyzed=$(time_of ours -analyze)
    time_added=$(calculate "100 * ($with / $without - 1)")
    instructions_added=$(calculate "100 * ($(instructions_of ours) / $(instructions_of unchecked) - 1)")
    printf '%-36s %7.3f s %7.3f s %5.1f %% %10.1f %% %8.1fx\n' "$row" "$without" "$with" "$time_added" \
        "$instructions_added" "$(calculate "$analyzed / $with")"
    calculate "$with / $without" >>ratios
    require "$instructions_added < 5" "the checks add 5 % to the instructions"
done <<'END'
2 pingpong 1000000 8
256 ring 4000 1024
512 halo 200 2048
512 farm 1000 256
1024 allreduce 150 8
1024 bcast 1000 4096
END
mean=$(geometric_mean ratios)
printf 'geometric mean of the times: %.3f\n' "$mean"
require "$mean < 1.05" "the checks add 5 % to the time"
